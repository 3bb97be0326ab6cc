package hub

import (
	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// The host's powers over the worlds that it keeps. Flush next.

// WorldInfo describes one world.
type WorldInfo struct {
	Header  *pb.WorldHeader
	Team    *pb.Charter
	Summary *pb.WorldSummary
	// Picked says that its team plays it, and Hunting that it does so now.
	Picked, Hunting bool
}

// Worlds lists every world by team, oldest first.
func (h *Hub) Worlds() (list []WorldInfo) {
	for _, team := range h.lobby.Teams() {
		charter := h.charter(team)
		for _, log := range h.logs(team) {
			picked := log.ID() == team.World
			list = append(list, WorldInfo{proto.CloneOf(log.Meta()), charter, log.Summary(), picked, picked && h.attended(team)})
		}
	}
	return list
}

// Progress is how far a world has come.
type Progress struct {
	World, Position uint64
	Hunting         bool
}

// Progress is the part of Worlds that is cheap enough to ask of a busy host.
func (h *Hub) Progress() (list []Progress) {
	for _, team := range h.lobby.Teams() {
		for _, log := range h.logs(team) {
			list = append(list, Progress{log.ID(), log.Meta().GetPosition(), log.ID() == team.World && h.attended(team)})
		}
	}
	return list
}

func (h *Hub) charter(team *lobby.Team) *pb.Charter {
	c := h.lobby.Charter(team)
	if log := h.worlds[team.World]; log != nil {
		c.Picked = log.Meta().Family
	}
	return c
}

// Export returns a copy of a world, or nil.
func (h *Hub) Export(id uint64) *pb.WorldCopy {
	log, team, refusal := h.find(id)
	if refusal != nil {
		return nil
	}
	c := log.Copy()
	c.Team = h.charter(team)
	return c
}

// Restore takes a world back to the facts of an earlier point.
func (h *Hub) Restore(id uint64, point *pb.WorldCopy) *pb.Refusal {
	log, team, refusal := h.find(id)
	switch {
	case refusal != nil:
		return refusal
	case point.GetWorld().GetFamily() != log.Meta().Family:
		return pb.Refuse(pb.Refusal_CODE_INVALID, "That point belongs to another world.")
	case team.World == id && !h.rest(team):
		return inUse()
	}
	h.install(team, log.Restored(h.now, point))
	return nil
}

// RenameWorld gives a world a name that none of its team's has.
func (h *Hub) RenameWorld(id uint64, name string) *pb.Refusal {
	log, team, refusal := h.find(id)
	if refusal != nil || name == log.Meta().Name {
		return refusal
	}
	if name, refusal = h.checkName(team, name); refusal == nil {
		h.revise(team, log, func(w *pb.WorldHeader) { w.Name = name })
	}
	return refusal
}

// DeleteWorld hides a world from its team, or brings it back. Its facts stay.
func (h *Hub) DeleteWorld(id uint64, deleted bool) *pb.Refusal {
	log, team, refusal := h.find(id)
	switch {
	case refusal != nil || log.Meta().Deleted == deleted:
		return refusal
	case deleted && team.World == id && !h.rest(team):
		return inUse()
	case deleted && !team.Deserted() && len(h.living(team)) == 1:
		if refusal := h.addWorld(team, ""); refusal != nil {
			return refusal
		}
	}
	name := log.Meta().Name
	if !deleted {
		name = h.freeName(team, name)
	}
	h.revise(team, log, func(w *pb.WorldHeader) { w.Name, w.Deleted, w.Rival = name, deleted, false })
	// Otherwise the next hunt would begin in the empty world that stood in for it.
	if !deleted && !team.Hunting && log.Meta().Position > 0 && h.worlds[team.World].Meta().Position == 0 {
		h.lobby.Choose(team, id)
	}
	h.leaveDeleted(team)
	return nil
}

func (h *Hub) find(id uint64) (*worldlog.Log, *lobby.Team, *pb.Refusal) {
	if log := h.worlds[id]; log != nil {
		if team := h.lobby.Team(log.Meta().Team); team != nil {
			return log, team, nil
		}
	}
	return nil, nil, pb.Refuse(pb.Refusal_CODE_NOT_NOW, "There is no such world here.")
}

func inUse() *pb.Refusal {
	return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "The team is playing this world. End the hunt first.")
}

// attended reports whether a team's hunt has a game in it.
func (h *Hub) attended(team *lobby.Team) bool {
	if r := h.roomOf[team.Id]; r != nil && team.Hunting {
		for _, p := range r.peers {
			if p.hunting {
				return true
			}
		}
	}
	return false
}

// rest ends a hunt that no game is in, such as one cut off with the host's PC.
// It reports whether the team is between hunts.
func (h *Hub) rest(team *lobby.Team) bool {
	if !h.attended(team) {
		h.lobby.EndHunt(team)
	}
	return !team.Hunting
}

// revise changes a header in a way that outranks every earlier copy.
func (h *Hub) revise(team *lobby.Team, log *worldlog.Log, change func(*pb.WorldHeader)) {
	h.edit(team, log, func(w *pb.WorldHeader) {
		change(w)
		w.Edition++
	})
}

func (h *Hub) edit(team *lobby.Team, log *worldlog.Log, change func(*pb.WorldHeader)) {
	log.Edit(change)
	h.disk.worlds.Mark(log)
	h.lobby.Keep(team, log.ID())
	h.touched = true
}

// install adds a world, or puts it in place of the one with its id. The old rows
// go and the new ones come in one batch.
//
// The team sees it at once. Should the host crash first, their copies go on from
// the old world, and bring the change back.
func (h *Hub) install(team *lobby.Team, log *worldlog.Log) {
	old := h.worlds[log.ID()]
	if old != nil {
		if h.config.Replacing != nil {
			h.config.Replacing(h.Export(old.ID()))
		}
		worldlog.Erase(&h.disk.erased, old.ID())
	}
	h.worlds[log.ID()] = log
	h.disk.worlds.Mark(log)
	h.lobby.Keep(team, log.ID())
	h.touched = true
	if r := h.roomOf[team.Id]; r != nil && old != nil && r.log == old {
		r.tellEntries()
		r.log = log
		r.resnapshot()
	}
}
