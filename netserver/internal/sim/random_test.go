package sim

import (
	"crypto/sha256"
	"flag"
	"hash"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

var seedCount = flag.Uint64("seeds", 0, "how many random evenings to run, from seed 1, if not the usual number")

const (
	// troubleLasts has room for a hand-over and a restart's grace, one after the other.
	troubleLasts = 7 * time.Second
	// step is the pace at which members act and things break.
	step = 100 * time.Millisecond
	// manySeeds is how many evenings it takes to be sure of every kind of event.
	manySeeds = 200
)

func TestRandomEvenings(t *testing.T) {
	eachSeed(t, *seedCount, manySeeds, mustHappen, func(t *testing.T, seed uint64) map[string]int { return simulate(t, seed, nil).tally })
}

var mustHappen = []string{
	"hit: accepted", "hit: " + coop.ErrOldSpawn.Error(), "report: accepted", "report: " + coop.ErrNotOwner.Error(),
	"take: " + coop.ErrTaken.Error(), "npc: " + coop.ErrConflict.Error(), "map state: accepted", "revive: accepted",
	"hit decided again after a power cut",
	"packets lost behind a gap", "wipe", "progress offered", "worlds switched",
}

func TestASeedReplaysExactly(t *testing.T) {
	t.Parallel()
	traffic := func(seed uint64) string {
		sum := sha256.New()
		simulate(t, seed, sum)
		return string(sum.Sum(nil))
	}
	seen := map[string]bool{}
	for seed, last := uint64(1), testsize.Pick[uint64](t, 5, 2); seed <= last; seed++ {
		first := traffic(seed)
		if first != traffic(seed) || seen[first] {
			t.Errorf("seed %d does not give an evening of its own, byte for byte", seed)
		}
		seen[first] = true
	}
}

// simulation is one random evening.
type simulation struct {
	*transcript
	games   []*game // each seat's latest
	runs    int     // games launched so far
	model   *model
	witness *witness
	// troubles counts what is broken and has yet to mend.
	troubles int
}

func simulate(t *testing.T, seed uint64, record hash.Hash) *simulation {
	defer explainFailure(t, "TestRandomEvenings", seed)
	s := &simulation{transcript: newTranscript(t, seed, record)}
	for seat, p := range s.team([]string{"Ann", "Bo", "Cy", "Di"}[:2+s.rand.IntN(3)]...) {
		s.games = append(s.games, s.newGame(seat, p))
	}
	s.playHunt()
	if s.oneIn(6) {
		s.playAnotherWorld()
	}
	return s
}

// playHunt starts a hunt in a fresh world, breaks things, heals them and demands agreement.
func (s *simulation) playHunt() {
	s.model = newModel(s)
	s.witness = newWitness(s)
	s.startHunt()
	s.changeWeather()
	for range troubleLasts / step {
		for _, g := range s.games {
			if !g.dead && !g.frozen {
				g.act()
			}
		}
		if s.oneIn(9) {
			s.makeTrouble()
		}
		s.net.Run(step)
		s.witness.watchDisk()
	}
	s.heal()
	s.demandAgreement()
}

func (s *simulation) startHunt() {
	leader := s.games[0]
	offer := s.oneIn(3)
	if offer {
		s.count("progress offered")
		s.must(leader.OfferProgress(s.model.offer()))
	}
	for _, g := range s.games {
		g.ok(g.SetReady(true, ""))
	}
	leader.ok(leader.Start())
	s.everyGame("is in the hunt", func(g *game) bool {
		_, hunting := g.Hunt()
		return hunting && g.World() != nil && (!offer || g.World().Flag(offeredFlag))
	})
}

// playAnotherWorld plays a second world, and then finds the first as it was left.
func (s *simulation) playAnotherWorld() {
	s.count("worlds switched")
	leader := s.games[0]
	first, digest := leader.myTeam().World, leader.World().Digest()
	survive := func(request coop.Request) {
		if s.oneIn(3) {
			s.net.Run(s.upTo(50 * time.Millisecond))
			s.say("the host loses power")
			s.host.restart()
			s.everyGame("is back", func(g *game) bool { return g.snapshot() != nil })
		}
		leader.ok(request)
	}
	pick := func(id uint64) {
		survive(leader.PickWorld(id))
		s.everyGame("has the world that was picked", func(g *game) bool { return g.myTeam().World == id && g.World() != nil })
	}
	s.witness.leave()
	survive(leader.EndHunt())
	survive(leader.NewWorld("Second"))
	worlds := leader.myTeam().Worlds
	equal(s.evening, "worlds", len(worlds), 2)
	pick(worlds[slices.IndexFunc(worlds, func(w coop.WorldInfo) bool { return w.ID != first })].ID)
	s.playHunt()

	leader = s.games[0] // it may have been started again
	s.witness.leave()
	survive(leader.EndHunt())
	pick(first)
	for _, g := range s.games {
		equal(s.evening, g.name+"'s copy of the first world", g.World().Digest(), digest)
	}
}

// everyGame waits, a frame at a time, until something holds for each game.
func (s *simulation) everyGame(what string, holds func(*game) bool) {
	s.t.Helper()
	deadline := s.now() + time.Minute
	for _, g := range s.games {
		for !holds(g) {
			s.require(s.now() < deadline, "never happened: %s %s", g.name, what)
			s.net.Run(frame)
		}
	}
}
