package netserver

import (
	"slices"
	"testing"
)

func TestAnUnreadTraceLosesLinesAndKeepsCount(t *testing.T) {
	server := openedWorlds(t, libraryConfig(t))
	all, err := server.Trace(TraceFilter{})
	mustSucceed(t, err)
	some, err := server.Trace(TraceFilter{Channels: []int{7}, Players: []string{"bo"}})
	mustSucceed(t, err)
	server.turn(func() {
		for range maxUnread {
			server.traces.Packet(Traced{From: "Ann", Channel: 6, Size: 10, To: []string{"Bo"}})
		}
		server.traces.Packet(Traced{From: "Ann", Channel: 7, Size: 1, To: []string{"Cy"}})
		server.traces.Packet(Traced{From: "Ann", Channel: 7, Size: 2, Rule: "loading", Where: OnServer, LeftOut: []LeftOut{{Name: "Bo"}}})
		server.traces.Packet(Traced{From: "Bo", Channel: 7, Size: 4, Rule: "old visit", Where: InRecipient})
	})
	if packets, lost := all.Packets(); len(packets) != maxUnread || lost != 3 {
		t.Errorf("kept %d and lost %d", len(packets), lost)
	}
	if got, want := all.Traffic(), []Traffic{{6, maxUnread, 10 * maxUnread, 0}, {7, 2, 3, 1}}; !slices.Equal(got, want) {
		t.Errorf("counted %v, want %v", got, want)
	}
	if packets, lost := some.Packets(); len(packets) != 2 || lost != 0 {
		t.Errorf("the filter kept %v and lost %d", packets, lost)
	}
	for range maxTraces - 2 {
		_, err = server.Trace(TraceFilter{})
		mustSucceed(t, err)
	}
	if _, err = server.Trace(TraceFilter{}); err == nil {
		t.Error("there is no bound on traces")
	}
	all.Close()
	_, err = server.Trace(TraceFilter{})
	mustSucceed(t, err)
}
