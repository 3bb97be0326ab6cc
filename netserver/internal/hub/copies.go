package hub

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// Outcome is what became of a copy.
type Outcome int

// The outcomes.
const (
	// Known: the host has all of its progress already.
	Known Outcome = iota
	// Added: the host had no such world.
	Added
	// Continued: it went on from the host's, and replaced it.
	Continued
	// Forked: both were played on, and both are kept.
	Forked
)

// Take meets a copy from the host's own disk with the host's worlds. An import
// is a decision, so it also brings back a deleted world or a deserted team.
func (h *Hub) Take(c *pb.WorldCopy, imported bool) (uint64, Outcome, *pb.Refusal) {
	id, outcome, refusal := h.take(c, nil)
	if refusal != nil || !imported {
		return id, outcome, refusal
	}
	if team := h.lobby.Team(c.Team.Id); team.Deserted() {
		h.lobby.Reopen(team, h.config.Identity.Public, h.config.Name)
	}
	return id, outcome, h.DeleteWorld(id, false)
}

// take is Take for a copy that a member offers, or the host if from is nil.
func (h *Hub) take(c *pb.WorldCopy, from *lobby.Account) (id uint64, outcome Outcome, refusal *pb.Refusal) {
	if id = c.World.Id; h.worlds[id] != nil {
		id = h.newID()
	}
	team := h.lobby.Team(c.Team.Id)
	if team == nil {
		if team, refusal = h.lobby.Found(c.Team, id); refusal != nil {
			return 0, Known, refusal
		}
	}
	match, outcome := h.match(team, c.World)
	switch {
	case match == nil && len(team.Worlds()) >= worldfile.MaxWorlds:
		return 0, Known, tooManyWorlds()
	case match == nil:
		h.install(team, worldlog.FromCopy(h.newHeader(team, id, c.World), c, nil, h.asHost()))
	case outcome == Continued:
		ours, meta := match.Meta(), proto.CloneOf(c.World)
		meta.Id, meta.Rival = ours.Id, ours.Rival
		takeEdition(meta, ours)
		h.install(team, worldlog.FromCopy(meta, c, match, h.asHost()))
	case c.World.Edition > match.Meta().Edition:
		h.edit(team, match, func(w *pb.WorldHeader) { takeEdition(w, c.World) })
	}
	if match != nil {
		id = match.ID()
	}
	if outcome != Known || c.Team.Revision > team.Revision {
		h.rest(team) // the team has played elsewhere since
	}
	decided := c.Team.Revision > team.Revision
	h.lobby.Adopt(team, c.Team, from)
	h.forgetSettled(team)
	if c.Team.Revision == team.Revision && (decided || outcome != Known || h.worlds[team.World].Meta().Family != c.Team.Picked) {
		h.pickLatest(team, func(w *pb.WorldHeader) bool { return w.Family == c.Team.Picked && !w.Rival })
	}
	h.touched = true
	return id, outcome, nil
}

// match finds the world that a copy belongs to, if the team has it.
func (h *Hub) match(team *lobby.Team, theirs *pb.WorldHeader) (*worldlog.Log, Outcome) {
	family := h.family(team, theirs.Family)
	for _, test := range []struct {
		outcome Outcome
		holds   func(ours *pb.WorldHeader) bool
	}{
		{Known, func(ours *pb.WorldHeader) bool { return worldfile.Contains(ours, theirs) }},
		{Continued, func(ours *pb.WorldHeader) bool { return worldfile.Contains(theirs, ours) }},
		{Known, func(ours *pb.WorldHeader) bool { return ours.Digest == theirs.Digest }},
	} {
		for _, log := range family {
			if test.holds(log.Meta()) {
				return log, test.outcome
			}
		}
	}
	if len(family) > 0 {
		return nil, Forked
	}
	return nil, Added
}

func (h *Hub) family(team *lobby.Team, family uint64) []*worldlog.Log {
	return slices.DeleteFunc(h.logs(team), func(log *worldlog.Log) bool { return log.Meta().Family != family })
}

// newHeader describes a copy that becomes a world of its own.
func (h *Hub) newHeader(team *lobby.Team, id uint64, theirs *pb.WorldHeader) *pb.WorldHeader {
	meta := proto.CloneOf(theirs)
	meta.Id, meta.Rival = id, !meta.Deleted // until forgetSettled finds nothing to choose against
	if !meta.Deleted {
		meta.Name = h.freeName(team, meta.Name)
	}
	return meta
}

// takeEdition gives a header the name and standing of another, if that is the later.
func takeEdition(w, other *pb.WorldHeader) {
	if other.Edition > w.Edition {
		w.Edition, w.Name, w.Deleted, w.Beside = other.Edition, other.Name, other.Deleted, other.Beside
	}
}

// freeName numbers a name that one of the team's worlds has.
func (h *Hub) freeName(team *lobby.Team, name string) string {
	free := name
	for n := 2; h.nameTaken(team, free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}
