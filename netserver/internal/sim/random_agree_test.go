package sim

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// demandAgreement checks a healed evening. A stalled one fails after a simulated minute.
func (s *simulation) demandAgreement() {
	s.everyGame("has every answer", func(g *game) bool { return len(g.open) == 0 })
	s.everyGame("reaches the host", func(g *game) bool { return g.snapshot() != nil })
	s.everyGame("sees the whole team", func(g *game) bool {
		hunters := g.myHunt().Hunters
		return len(hunters) == len(s.games) && !slices.ContainsFunc(hunters, func(h coop.Hunter) bool { return !h.Present })
	})
	s.everyGame("can send", (*game).sendNumbered)
	s.everyGame("has everyone's last packet", func(g *game) bool {
		return !slices.ContainsFunc(s.games, func(from *game) bool {
			last := g.heard[from.seat]
			return from != g && (last.run != uint32(from.run) || last.number != from.sent)
		})
	})

	// What was on its way may still cause a wipe, so the host is asked afresh each time.
	deadline := s.now() + 10*time.Second
	for {
		since := s.model.tick()
		hosts := s.games[0].snapshot()
		s.model.audit(hosts, since)
		difference := s.difference(hosts)
		if difference == "" {
			break
		}
		s.require(s.now() < deadline, "after healing, %s", difference)
		s.net.Run(step)
	}
	s.witness.auditEnemies()
}

// difference says how some game differs from the host, or nothing if none does.
func (s *simulation) difference(hosts *coop.World) (first string) {
	owners := map[uint32]int{}
	for onMap, t := range s.witness.current {
		owners[onMap] = t.seat
	}
	for _, g := range s.games {
		if g.World() == nil {
			return g.name + " has no world"
		}
		same := func(what string, got, want any) {
			if first == "" && fmt.Sprint(got) != fmt.Sprint(want) {
				first = fmt.Sprintf("%s has %s %v, not %v", g.name, what, got, want)
			}
		}
		same("position", g.World().Position(), hosts.Position())
		same("digest", g.World().Digest(), hosts.Digest())
		same("progress", g.World().Progress(), hosts.Progress())
		same("flags", g.World().Flags(), hosts.Flags())
		same("HP in the world", health(g.World()), health(hosts))
		same("HP on screen", g.screen, health(hosts))

		hunt := g.myHunt()
		same("owners", hunt.Owners, owners)
		owner, owned := owners[g.Map()]
		same("an owner for its map", owned, g.Map() != 0)
		same("ownership", g.IsOwner(), owned && owner == g.seat)
		for _, hunter := range hunt.Hunters {
			other := s.games[hunter.Seat]
			same(other.name+" on map", hunter.Map, other.Map())
			if other.vitals != (coop.Vitals{}) {
				same(other.name+"'s vitals", hunter.Vitals, other.vitals)
			}
		}
		for _, onMap := range slices.Sorted(maps.Keys(owners)) {
			same("an owner on map", s.games[owners[onMap]].Map(), onMap)
		}
	}
	return first
}
