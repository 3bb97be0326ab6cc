package hub

import (
	"bytes"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// wantsSeed reports whether the world may start from the save of p's game.
func (r *room) wantsSeed(p *peer) bool {
	return r.hunt != nil && p.game != nil && bytes.Equal(r.team.Starter, p.account.Key[:]) && r.log.Seedable(r.hunt.ID)
}

// seed collects a Seed's chunks, and with the last makes them the world's start.
// Whatever becomes of it, the game hears a TeamState, which it waits for.
func (r *room) seed(p *peer, m *pb.Seed) (inTurn bool) {
	h, log := r.hub, r.log
	p.seedBytes += proto.Size(m) + seedOverhead
	if p.seedBytes > pb.MaxSeed {
		h.overload(p, "This game's progress is larger than a world can be.")
		return true
	}
	if m.GetWorld() == log.ID() {
		p.seed = append(p.seed, m.GetPart())
	}
	if !m.GetLast() {
		return true
	}
	parts := drain(&p.seed)
	p.seedBytes = 0
	if m.GetWorld() != log.ID() || !r.wantsSeed(p) {
		r.tellTeam()
		return false
	}
	show := log.Seed(h.now, p.account.Key, r.team.Rules, parts)
	h.disk.worlds.Mark(log)
	h.whenSaved(func() {
		r.tellEntries()
		show()
		if r.log == log {
			r.resnapshot()
		}
	})
	h.whenSavedOrFailing(r.tellTeam)
	return true
}

// seedOverhead charges each chunk of a Seed for its bookkeeping.
const seedOverhead = 512
