package launcher

import (
	"slices"
	"testing"
)

func online(name string) func(State) bool {
	return func(s State) bool {
		return slices.ContainsFunc(s.Players, func(player Player) bool { return player.Name == name })
	}
}

func TestARenameWhileKnockingReachesTheHost(t *testing.T) {
	mara, _ := startHost(t)
	ilya := start(t, Config{Name: "Ilya"})
	ilya.do(Action{Join: &Join{Target: mara.config.Listen}})
	ilya.await("the knock", in(PhaseKnocking))
	knock := mara.await("the knock", func(s State) bool { return len(s.Knocks) == 1 }).Knocks[0]
	ilya.do(Action{SetName: &SetName{Name: "Илья"}})
	mara.do(Action{AnswerKnock: &AnswerKnock{Key: knock.Key, Admit: true}})
	mara.await("the new name", online("Илья"))
}

func TestARenameWhileReconnectingReachesTheHost(t *testing.T) {
	mara, link := startHost(t)
	ilya := start(t, Config{Name: "Ilya", Link: link})
	ilya.await("the lobby", on(ScreenLobby))
	mara.do(Action{Disconnect: &Disconnect{}})
	ilya.await("the outage", in(PhaseReconnecting))
	ilya.do(Action{SetName: &SetName{Name: "Илья"}})
	mara.do(Action{Host: &Host{}})
	mara.await("the new name", online("Илья"))
}

func TestAHostIsKnownByTheirNewName(t *testing.T) {
	mara, link := startHost(t)
	mara.do(Action{SetName: &SetName{Name: "Мара"}})
	ilya := start(t, Config{Name: "Ilya", Link: link})
	if host := ilya.await("the new name", online("Мара")).Connection.Host; host != "Мара" {
		t.Errorf("connected to %q", host)
	}
}
