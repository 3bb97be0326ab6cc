package hub

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// keepWorld makes a new team's world, and forgets a team that everyone left
// before anything happened in it.
func (h *Hub) keepWorld(team *lobby.Team) {
	if !team.Deserted() {
		if h.worlds[team.World] == nil {
			h.newWorld(team, "")
		}
		h.leaveDeleted(team)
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

// maxWorlds is how many worlds a team may make, beside deleted ones and forks.
const maxWorlds = 32

func (h *Hub) createWorld(a *lobby.Account, name string) *pb.Refusal {
	team, refusal := h.lobby.Between(a)
	if refusal == nil && name != "" {
		name, refusal = h.checkName(team, name)
	}
	if refusal == nil {
		refusal = h.addWorld(team, name)
	}
	return refusal
}

func (h *Hub) addWorld(team *lobby.Team, name string) *pb.Refusal {
	if len(h.living(team)) >= maxWorlds || len(team.Worlds()) >= worldfile.MaxWorlds {
		return tooManyWorlds()
	}
	h.lobby.Choose(team, h.newID())
	h.newWorld(team, name)
	return nil
}

func tooManyWorlds() *pb.Refusal {
	return pb.Refuse(pb.Refusal_CODE_LIMIT, "A team can keep %d worlds at most, and %d with its deleted ones.", maxWorlds, worldfile.MaxWorlds)
}

func (h *Hub) checkName(team *lobby.Team, name string) (string, *pb.Refusal) {
	name, err := label.Clean(name)
	if err != nil {
		return "", pb.Refuse(pb.Refusal_CODE_INVALID, "%v", err)
	}
	if h.nameTaken(team, name) {
		return "", pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Your team already has a world called %s. Choose another name.", name)
	}
	return name, nil
}

func (h *Hub) nameTaken(team *lobby.Team, name string) bool {
	return slices.ContainsFunc(h.living(team), func(log *worldlog.Log) bool { return log.Meta().Name == name })
}

// newWorld makes the world that a team has just picked.
func (h *Hub) newWorld(team *lobby.Team, name string) {
	name = cmp.Or(name, fmt.Sprintf("World %d", len(team.Worlds())))
	log := worldlog.New(h.now, team.World, team.Id, name, h.asHost())
	h.worlds[team.World] = log
	h.disk.worlds.Mark(log)
}

// logs returns a team's worlds, oldest first.
func (h *Hub) logs(team *lobby.Team) (list []*worldlog.Log) {
	for _, id := range team.Worlds() {
		if log := h.worlds[id]; log != nil {
			list = append(list, log)
		}
	}
	slices.SortFunc(list, func(a, b *worldlog.Log) int {
		return cmp.Or(cmp.Compare(a.Meta().Created, b.Meta().Created), cmp.Compare(a.Meta().Name, b.Meta().Name), cmp.Compare(a.ID(), b.ID()))
	})
	return list
}

// living is logs without the deleted ones.
func (h *Hub) living(team *lobby.Team) []*worldlog.Log {
	return slices.DeleteFunc(h.logs(team), func(log *worldlog.Log) bool { return log.Meta().Deleted })
}

// summaries describes a team's worlds, oldest first.
func (h *Hub) summaries(team *lobby.Team) (list []*pb.WorldSummary) {
	for _, log := range h.logs(team) {
		list = append(list, log.Summary())
	}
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

// resnapshot has every follower ask again, after a change that no entry describes.
func (r *room) resnapshot() {
	for _, p := range r.peers {
		if p.following != 0 {
			p.following, p.stopped = 0, p.following
		}
	}
	r.beat()
}
