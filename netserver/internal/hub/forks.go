package hub

import (
	"slices"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// chooseWorld is the leader's pick. It settles the forks of that world, and keeps them.
func (h *Hub) chooseWorld(a *lobby.Account, id uint64) *pb.Refusal {
	team, refusal := h.lobby.Between(a)
	switch {
	case refusal != nil:
		return refusal
	case !team.Keeps(id) || h.worlds[id] == nil || h.worlds[id].Meta().Deleted:
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Your team has no such world.")
	}
	h.lobby.Choose(team, id)
	family := h.family(team, h.worlds[id].Meta().Family)
	if !slices.ContainsFunc(family, rival) {
		return nil
	}
	for _, log := range family {
		var beside []*pb.Landmark
		for _, other := range family {
			if other != log {
				beside = append(beside, worldfile.Landmark(other.Meta()))
			}
		}
		h.revise(team, log, func(w *pb.WorldHeader) { w.Rival, w.Beside = false, beside })
	}
	return nil
}

func rival(log *worldlog.Log) bool { return log.Meta().Rival }

// forgetSettled unmarks the rivals that leave nothing to choose: a leader chose at
// another host, or the other side is deleted.
func (h *Hub) forgetSettled(team *lobby.Team) {
	living := h.living(team)
	for _, log := range h.logs(team) {
		w := log.Meta()
		open := func(other *worldlog.Log) bool {
			return other != log && other.Meta().Family == w.Family && !worldfile.Settled(w, other.Meta())
		}
		if w.Rival && (w.Deleted || !slices.ContainsFunc(living, open)) {
			h.edit(team, log, func(w *pb.WorldHeader) { w.Rival = false })
		}
	}
}

// pickLatest turns a team that is between hunts to the fitting world it last played.
func (h *Hub) pickLatest(team *lobby.Team, fits func(*pb.WorldHeader) bool) {
	var latest *pb.WorldHeader
	for _, log := range h.living(team) {
		if w := log.Meta(); fits(w) && (latest == nil || w.Played > latest.Played) {
			latest = w
		}
	}
	if latest != nil && latest.Id != team.World && !team.Hunting {
		h.lobby.Pick(team, latest.Id)
	}
}

// leaveDeleted moves a team off a deleted world, if it has another.
func (h *Hub) leaveDeleted(team *lobby.Team) {
	h.forgetSettled(team)
	if h.worlds[team.World].Meta().Deleted {
		h.pickLatest(team, func(*pb.WorldHeader) bool { return true })
	}
}

// start begins a hunt, once it is certain which copy of the world it is in.
func (h *Hub) start(a *lobby.Account, settings []byte) *pb.Refusal {
	team, refusal := h.lobby.Between(a)
	if refusal != nil {
		return h.lobby.Start(a, settings)
	}
	for _, seat := range team.Seats {
		for _, p := range h.linksOf(link.Key(seat.Key)) {
			if p.offers.underWay(h.now) {
				return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "%s's copy of the world is still arriving. Try again in a moment.", p.account.Name())
			}
		}
	}
	switch picked := h.worlds[team.World].Meta(); {
	case picked.Deleted:
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "%s has been deleted. Make a new world, or ask the host to bring it back.", picked.Name)
	case slices.ContainsFunc(h.family(team, picked.Family), rival):
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "%s was played on in two places. Choose which to go on with; both are kept.", picked.Name)
	}
	return h.lobby.Start(a, settings)
}
