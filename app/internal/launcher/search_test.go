package launcher

import (
	"slices"
	"testing"
)

func TestTheSearchRestsWhileHosting(t *testing.T) {
	t.Parallel()
	mara, link := startHost(t)
	ilya := start(t, Config{Name: "Ilya", Link: link}) // a host that was joined is searched for
	ilya.await("the lobby", on(ScreenLobby))
	ilya.do(Action{Disconnect: &Disconnect{}})
	key := mara.config.Home.Identity().Public.String()
	listed := func(s State) bool {
		return s.Screen == ScreenHome && slices.ContainsFunc(s.Hosts, func(h FoundHost) bool { return h.Key == key })
	}
	for range 2 {
		ilya.do(Action{Host: &Host{}})
		ilya.await("no search", func(s State) bool { return s.Hosting != nil && len(s.Hosts) == 0 })
		ilya.do(Action{Disconnect: &Disconnect{}})
		ilya.await("the other host", listed)
	}
}
