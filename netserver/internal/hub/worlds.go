package hub

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// keepWorld makes a new team's world, and forgets a team that everyone left
// before anything happened in it.
func (h *Hub) keepWorld(team *lobby.Team) {
	if len(team.Seats) > 0 {
		if h.worlds[team.World] == nil {
			h.newWorld(team, "")
		}
		return
	}
	played := func(id uint64) bool { return h.worlds[id] != nil && h.worlds[id].Meta().Position > 0 }
	if !slices.ContainsFunc(team.Worlds(), played) {
		h.lobby.Discard(team)
		for _, id := range team.Worlds() {
			delete(h.worlds, id)
			worldlog.Erase(&h.disk.erased, id)
		}
	}
}

func (h *Hub) createWorld(a *lobby.Account, name string) *pb.Refusal {
	if name != "" {
		var err error
		if name, err = label.Clean(name); err != nil {
			return pb.Refuse(pb.Refusal_CODE_INVALID, "%v", err)
		}
	}
	if a.Team != nil && slices.ContainsFunc(h.summaries(a.Team), func(w *pb.WorldSummary) bool { return w.Name == name }) {
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Your team already has a world called %s. Choose another name.", name)
	}
	refusal := h.lobby.AddWorld(a)
	if refusal == nil {
		h.newWorld(a.Team, name)
	}
	return refusal
}

// newWorld makes the world that a team has just picked.
func (h *Hub) newWorld(team *lobby.Team, name string) {
	name = cmp.Or(name, fmt.Sprintf("World %d", len(team.Worlds())))
	log := worldlog.New(h.now, team.World, team.Id, name, h.asHost())
	h.worlds[team.World] = log
	h.disk.worlds.Mark(log)
}

// summaries describes a team's worlds, oldest first.
func (h *Hub) summaries(team *lobby.Team) (list []*pb.WorldSummary) {
	for _, id := range team.Worlds() {
		if log := h.worlds[id]; log != nil {
			list = append(list, log.Summary())
		}
	}
	slices.SortFunc(list, func(a, b *pb.WorldSummary) int {
		return cmp.Or(cmp.Compare(h.worlds[a.Id].Meta().Created, h.worlds[b.Id].Meta().Created), cmp.Compare(a.Name, b.Name))
	})
	return list
}

// pickWorld turns a room to the world that its team now plays.
func (r *room) pickWorld() {
	if log := r.hub.worlds[r.team.World]; log != nil && log != r.log {
		r.tellEntries()
		r.log = log
		for _, p := range r.peers {
			p.following = 0
		}
	}
}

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
		for _, other := range r.peers {
			if r.log == log && other.following != 0 {
				other.following, other.stopped = 0, other.following
			}
		}
		r.beat()
	})
	h.whenSavedOrFailing(r.tellTeam)
	return true
}

// seedOverhead charges each chunk of a Seed for its bookkeeping.
const seedOverhead = 512
