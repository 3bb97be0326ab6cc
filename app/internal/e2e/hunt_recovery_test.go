package e2e

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// trio begins a hunt that Ann leads.
func trio(t testing.TB, server *rig.Server) (ann, bo, cy *rig.Console) {
	t.Helper()
	ann, bo, cy = rig.Join(t, "Ann", server.Link), rig.Join(t, "Bo", server.Link), rig.Join(t, "Cy", server.Link)
	ann.OK("create", "ready", "invite Bo", "invite Cy")
	for _, guest := range []*rig.Console{bo, cy} {
		guest.Await("invited")
		guest.OK("accept", "ready")
	}
	ann.OK("start")
	for _, member := range []*rig.Console{ann, bo, cy} {
		member.Await("started")
	}
	return ann, bo, cy
}

// fight puts Ann, Bo and Cy on map 1 in that order, so Ann owns its enemies. Bo
// and Cy have hit her enemy 7 from 100 down to 30.
func fight(t testing.TB, server *rig.Server) (ann, bo, cy *rig.Console) {
	t.Helper()
	ann, bo, cy = trio(t, server)
	for _, member := range []*rig.Console{ann, bo, cy} {
		member.OK("place 1")
		awaitOwner(member, "Ann")
	}
	ann.OK("hp 7 100")
	bo.OK("hit 7 30")
	cy.OK("hit 7 40")
	return ann, bo, cy
}

func awaitOwner(member *rig.Console, name string) {
	member.AwaitMatch("owner", func(e rig.Event) bool { return e.Map == 1 && e.Member == name })
}

func expectHP(t *testing.T, want int64, members ...*rig.Console) {
	t.Helper()
	for _, member := range members {
		if world := member.Do("world"); world.HP["7"] != want {
			t.Errorf("%s sees %s, want HP %d", member.Name, world.Line, want)
		}
	}
}

// numbered is a command that sends n to the team on a reliable channel.
func numbered(n int64) string {
	return fmt.Sprintf("send 8 %08x", n)
}

func numberOf(packet rig.Event) int64 {
	n, _ := strconv.ParseInt(packet.Hex, 16, 64) // 0, which is never sent, fails the caller's check
	return n
}

func TestASuccessorTakesOverFromAKilledOwner(t *testing.T) {
	t.Parallel()
	ann, bo, cy := fight(t, rig.Serve(t))
	ann.Kill()
	cy.OK("hit 7 5") // before anyone has missed her
	awaitOwner(bo, "Bo")
	awaitOwner(cy, "Bo")
	expectHP(t, 25, bo, cy)
	bo.OK("hp 7 60")
	expectHP(t, 60, bo, cy)
}

func TestPacketsFlowAgainAfterTheServerIsKilled(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	ann, bo, cy := fight(t, server)
	var sent int64
	accepted := map[int64]bool{}
	send := func(count int) {
		for range count {
			sent++
			accepted[sent] = ann.Do(numbered(sent)).OK
		}
	}
	send(1)
	bo.Await("packet")
	send(200)
	server.Kill()
	send(50)
	server.Restart()
	for _, member := range []*rig.Console{ann, bo, cy} {
		member.Await("connected")
		member.Await("started")
	}
	ann.OK("hp 8 100") // Only the owner may.
	send(50)
	for _, member := range []*rig.Console{bo, cy} {
		member.AwaitMatch("packet", func(e rig.Event) bool { return numberOf(e) == sent })
		expectOnceOrAfterAGap(t, member, accepted)
		for _, owner := range member.Take("owner") {
			if owner.Member != "Ann" {
				t.Errorf("%s was told %s", member.Name, owner.Line)
			}
		}
	}
	expectHP(t, 30, ann, bo, cy)
}

// expectOnceOrAfterAGap reads all that a member printed: Ann's packets must rise,
// and skip one that her console accepted only after a gap.
func expectOnceOrAfterAGap(t *testing.T, member *rig.Console, accepted map[int64]bool) {
	t.Helper()
	var last int64
	warned := false
	for _, line := range member.Lines() {
		var event rig.Event
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		if event.Event == "gap" && event.From == "Ann" {
			warned = true
		}
		if event.Event != "packet" {
			continue
		}
		n := numberOf(event)
		if n <= last {
			t.Fatalf("%s got packet %d after %d", member.Name, n, last)
		}
		for missed := last + 1; missed < n; missed++ {
			if accepted[missed] && !warned {
				t.Fatalf("%s lost packet %d in silence", member.Name, missed)
			}
		}
		last, warned = n, false
	}
}
