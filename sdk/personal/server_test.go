package personal

import (
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// game is a client that uses its slot as the package comment says.
type game struct {
	*coop.Client
	t    *testing.T
	save *memorySave
	slot *Slot
	done map[coop.Request]bool
}

func startGame(t *testing.T, server *netserver.Server, name string, world coop.Progress) *game {
	t.Helper()
	folder := newFolder(t)
	client, err := coop.Dial(coop.Config{Host: server.Link().String(), Home: folder, Name: name, Profile: bloodborne(t), Listen: "127.0.0.1:0"})
	must(t, err)
	t.Cleanup(client.Close)
	g := &game{Client: client, t: t, save: &memorySave{world: world}, done: map[coop.Request]bool{}}
	g.slot = open(t, folder, "1", g.save)
	g.until(func() bool { return g.Status().State == coop.StateConnected })
	return g
}

func (g *game) until(holds func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(45 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			g.t.Fatal("gave up waiting")
		}
		for event := range g.Events() {
			switch e := event.(type) {
			case *coop.Started:
				must(g.t, g.OfferProgress(own(g.t, g.slot)))
				g.Place(1)
			case *coop.WorldLoaded:
				must(g.t, g.slot.Enter(g.World().Progress()))
			case *coop.Done:
				must(g.t, e.Err)
				g.done[e.Request] = true
			}
		}
		g.Flush()
	}
}

func (g *game) do(request coop.Request) {
	g.t.Helper()
	g.until(func() bool { return g.done[request] })
}

func TestAGuestWithAFarMoreAdvancedSaveChangesNeitherWorld(t *testing.T) {
	host := newFolder(t)
	server, err := netserver.Start(netserver.Config{Dir: host.Dir(), Identity: host.Identity(), Name: "Home", Listen: "127.0.0.1:0"})
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	advanced := func(gifts ...uint32) coop.Progress {
		world := ownWorld(gifts...)
		for id := range uint32(10_000) {
			world.Flags = append(world.Flags, 100_000+id)
		}
		return world
	}
	leader := startGame(t, server, "Ann", teamWorld(othersGift))
	guest := startGame(t, server, "Bo", advanced(oldGift))
	leader.do(leader.CreateTeam("", nil))
	leader.do(leader.InviteByName("Bo"))
	guest.until(func() bool { return len(guest.Invitations()) > 0 })
	guest.do(guest.AnswerInvitation(0, true))
	guest.do(guest.SetReady(true, ""))
	leader.do(leader.SetReady(true, ""))
	leader.do(leader.Start())

	for _, g := range []*game{leader, guest} {
		g.until(func() bool { return g.World() != nil && g.World().Flag(50) && g.Map() == 1 })
	}
	// This change follows the guest's offer, so whoever has it has seen what the offer did.
	guest.do(guest.SetFlag(51, true))
	for _, g := range []*game{leader, guest} {
		g.until(func() bool { return g.World().Flag(51) })
		same(t, "the team's world", g.World().Progress(), teamWorld(51))
	}
	same(t, "the guest's save in the team", guest.save.world, teamWorld(oldGift))

	guest.save.world = teamWorld(51, oldGift, newGift)
	must(t, guest.slot.Leave())
	same(t, "the guest's save alone", guest.save.world, advanced(oldGift, newGift))
	must(t, leader.slot.Leave())
	same(t, "the leader's save alone", leader.save.world, teamWorld(othersGift))
}
