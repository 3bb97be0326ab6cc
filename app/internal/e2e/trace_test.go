package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestTraceNamesTheRuleForThreeCopiesOfTheCExample(t *testing.T) {
	t.Parallel()
	usual := t.TempDir()
	dev := onOnePC(t, usual, "dev", "--players", "3", "--delay", "60ms", "--", rig.CExample(t))
	awaitSaid(t, dev, "The hunt has begun")
	trace := onOnePC(t, usual, "trace", "--json")
	awaitSaid(t, trace, "Following")

	// Each case has a size of its own, and is sent until the copies have heard of
	// the moves before it.
	size := 0
	expect := func(player, channel int, parts ...string) {
		t.Helper()
		size++
		parts = append(parts, fmt.Sprintf(`"from":"Player%d","channel":%d,"size":%d,`, player, channel, size))
		rig.Eventually(t, strings.Join(parts, " "), func() bool {
			dev.Send(fmt.Sprintf("%d: send %d %s", player, channel, strings.Repeat("z", size)))
			return hasPrinted(trace, parts...)
		})
	}
	dev.Send("all: place 0", "1: place 1")
	expect(2, 1, `"map":0,"to":[],"rule":"loading","where":"sender"`)
	expect(1, 4, `"map":1,"to":["Player2","Player3"]}`)
	dev.Send("2: place 1")
	expect(1, 2, `"map":1,"to":["Player2"],"left_out":[{"name":"Player3","rule":"loading"}]`)
	dev.Send("3: place 2")
	expect(1, 1, `"map":1,"to":["Player2"],"left_out":[{"name":"Player3","rule":"another map"}]`)
	expect(3, 1, `"map":2,"to":[],"rule":"another map","where":"sender"`)
	expect(2, 2, `"map":1,"to":[],"rule":"not the owner","where":"sender"`)
	expect(1, 5, `"map":1,"to":[],"rule":"dropped channel","where":"sender"`)

	// Player2 steps out and back while a packet is on its way.
	rig.Eventually(t, "an old visit", func() bool {
		dev.Send("1: send 1 zzzzzzzzzzzz", "2: place 3", "place 1")
		return hasPrinted(trace, `"from":"Player1","channel":1,"size":12,"map":1,"to":[],"rule":"old visit","where":"recipient"`, "Player2")
	})
	awaitPrinted(t, dev, "[Player3] ", "zz")
	awaitPrinted(t, trace, `"event":"rate"`, `"channel":5,`)
	if hasPrinted(trace, "zz") {
		t.Error("the trace shows a payload")
	}
	if dev.Stop() != 0 || trace.Wait() != 0 {
		t.Error("dev and its trace did not both end cleanly")
	}
}

func TestTraceFollowsServeThroughItsFilters(t *testing.T) {
	t.Parallel()
	if nothing := rig.Start(t, "trace"); nothing.Wait() != 1 || !strings.Contains(nothing.Stderr(), "no server is running") {
		t.Errorf("with no server, trace said %q", nothing.Stderr())
	}
	server := rig.Serve(t)
	trace := rig.Start(t, "trace", "--data", server.Dir, "--channel", "0x0e,200", "--player", "ada")
	other := rig.Start(t, "trace", "--data", server.Dir, "--player", "Bo")
	awaitSaid(t, trace, "Following")
	awaitSaid(t, other, "Following")
	ada := rig.Join(t, "Ada", server.Link)
	ada.OK("create", "ready", "start", "place 4", "send 6 00", "send 14 0000")
	awaitPrinted(t, trace, "Ada", "channel 14", " 2 B", "map 4", "stopped in the sender's SDK: nobody else")
	awaitPrinted(t, trace, "channel 14", "packets/s")
	if trace.Stop() != 0 || other.Stop() != 0 || hasPrinted(trace, "channel 6") || len(other.Lines()) > 0 {
		t.Errorf("the filters let through %q and %q", trace.Lines(), other.Lines())
	}
}

func TestTraceFollowsALauncherOnlyWhileItHosts(t *testing.T) {
	t.Parallel()
	ada := newPC(t, "Ada")
	if trace := rig.Start(t, "trace", "--data", ada.dir); trace.Wait() != 1 || !strings.Contains(trace.Stderr(), "not hosting") {
		t.Errorf("trace said %q", trace.Stderr())
	}
	foundTeam(ada)
	trace := onOnePC(t, ada.dir, "trace")
	awaitSaid(t, trace, "Following")
	begin(ada).OK("send 8 00")
	awaitPrinted(t, trace, "Ada", "channel 8", "nobody else")
}
