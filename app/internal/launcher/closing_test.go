package launcher

import "testing"

func TestClosingAsksOnlyAHostWithGuests(t *testing.T) {
	mara, link := startHost(t)
	if !mara.MayClose() {
		t.Error("a host who is alone was asked")
	}
	ilya := start(t, Config{Name: "Ilya", Link: link})
	mara.await("the guest", func(s State) bool { return len(s.Players) == 2 })
	if !ilya.MayClose() || mara.MayClose() {
		t.Fatal("the host must be asked, and the guest not")
	}
	mara.await("the question", func(s State) bool { return s.AskingToQuit })
	mara.do(Action{Quit: &Quit{Confirmed: true}})
	<-mara.Quit()
	if !mara.MayClose() {
		t.Error("the host was asked again after a yes")
	}
}

func TestAClickedLinkNeverLeavesALobby(t *testing.T) {
	_, maras := startHost(t)
	_, others := startHost(t)
	ilya := start(t, Config{Name: "Ilya"})
	ilya.Open(ilya.config.Listen) // Nobody hosts there.
	ilya.Open(maras)
	ilya.await("the lobby", on(ScreenLobby))
	joined := ilya.current()
	ilya.Open(maras)
	ilya.Open(others)
	ilya.await("the notice", func(s State) bool { return s.Problem == errOtherLink.Error() })
	if ilya.current() != joined {
		t.Error("the guest was taken out of the lobby")
	}
}
