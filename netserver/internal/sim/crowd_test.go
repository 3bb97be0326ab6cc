package sim

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestACrowdIsListedInPart(t *testing.T) {
	e := newEvening(t, 1)
	first := e.game("first")
	var crowd []*player
	for range 200 {
		p := e.launch(e.newIdentity(), coop.Config{Name: fmt.Sprint("p", len(crowd)), Launcher: true, Build: hostBuild})
		crowd = append(crowd, p)
		e.net.Run(10 * time.Millisecond)
	}
	e.net.Run(2 * time.Second)
	equal(e, "listed, with the player", len(first.Players()), 129)
	equal(e, "unlisted", first.Status().Unlisted, 201-128)
	newest := crowd[len(crowd)-1]
	equal(e, "the newest is listed", slices.ContainsFunc(first.Players(), func(p coop.Player) bool { return p.Key == newest.identity.Public }), true)

	first.ok(first.CreateTeam("", nil), first.InviteByName("p0"), first.Rename("still here"))
	e.net.Run(time.Second)
	equal(e, "an unlisted player's own name", first.Status().Name, "still here")

	for _, p := range crowd[2:] {
		p.quit()
	}
	e.net.Run(2 * time.Second)
	equal(e, "listed once the crowd has gone", len(first.Players()), 3)
	equal(e, "unlisted", first.Status().Unlisted, 0)
}

func TestAFloodOfChangesIsSlowedOnlyBesideAnotherHunt(t *testing.T) {
	e := newEvening(t, 1)
	ann := e.hunt("Ann")[0]
	const changes = 4000
	flood := func(first uint32) time.Duration {
		began := e.net.Now()
		var requests []coop.Request
		for flag := range uint32(changes) {
			requests = append(requests, ann.SetFlag(first+flag, true))
		}
		ann.ok(requests...)
		return e.net.Now().Sub(began)
	}
	alone := flood(1 << 20)
	e.hunt("Bo")
	if beside := flood(2 << 20); alone > 1500*time.Millisecond || beside < 1800*time.Millisecond || beside > 3*time.Second {
		t.Errorf("%d changes took %v alone and %v beside another hunt, where 2,000 a second are allowed", changes, alone, beside)
	}
}
