package hub

import (
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// moverEvery is the pace at which a host looks for missing launchers.
	moverEvery = 250 * time.Millisecond
	// awayFor is how long a team's members are sent on to its new host after a desk last said that it is there.
	awayFor = 20 * time.Second
	// playedOnAfter is how long after losing a team a host must have accepted a change, for its player to be told.
	playedOnAfter = 3 * time.Second
)

// mover has the teams of a host that lets them move come and go.
type mover struct {
	core
	rooms    *rooms
	importer *importer
	holds    *holds

	next       time.Time
	departures []succession.Departure
}

// Departures returns the teams that have left since the last call.
func (h *Hub) Departures() []succession.Departure { return drain(&h.mover.departures) }

func (mv *mover) receive(from netip.AddrPort, datagram []byte) {
	for _, r := range mv.rooms.list {
		if r.move.lookout != nil {
			r.move.lookout.Receive(mv.now, from, datagram)
			mv.next = time.Time{}
		}
	}
}

// step returns when it must be called again, or zero if only a link can bring it work.
func (mv *mover) step() time.Time {
	if mv.config.Hosting == nil {
		return time.Time{}
	}
	for _, r := range mv.rooms.list {
		if r.move.handing != nil {
			mv.handOver(r)
		}
	}
	if mv.now.Before(mv.next) && mv.next.Sub(mv.now) <= beatEvery {
		return mv.next
	}
	mv.next = time.Time{}
	mv.holds.released = append(mv.holds.released, drain(&mv.rooms.doubted)...)
	for _, r := range mv.rooms.list {
		if mv.next = timing.Earliest(mv.next, mv.look(r)); r.move.handing != nil {
			mv.next = timing.Earliest(mv.next, mv.now.Add(moverEvery))
		}
	}
	return mv.next
}

// look calls the desks of a team's missing launchers, and lets the team go if it is better hosted elsewhere.
func (mv *mover) look(r *room) time.Time {
	team := mv.lobby.Team(r.team.Id)
	if team == nil || team.Spell == nil {
		return time.Time{}
	}
	if r.move.lookout == nil {
		r.move.lookout, r.move.heard = succession.NewLookout(succession.Env{Identity: mv.config.Identity, Rand: mv.config.Rand, Carrier: mv.config.Carrier}), map[link.Key]time.Time{}
	}
	missing := slices.DeleteFunc(slices.Clone(team.Contacts), func(c *pb.Successor) bool { return r.move.isHere(team, c.Key) })
	if len(missing) < len(team.Contacts) {
		r.planner.remember()
	}
	r.move.noteAlone(team, len(missing) > 0 && len(missing) == len(team.Contacts))
	all, next := r.move.lookout.Step(mv.now, team.Id, missing)
	for _, found := range all {
		switch away := r.move.away; {
		case away == nil && !r.frozen() && succession.Yields(team.Spell, r.move.company(), found):
			mv.depart(r, found)
		case away != nil && found.Spell.GetRoot() == team.Spell.Root && succession.HostOf(found.Spell) != mv.config.Identity.Public && !succession.Wins(away.Spell, found.Spell):
			r.move.away, r.move.awayAt = found, mv.now
		}
	}
	if r.move.away != nil && mv.now.Sub(r.move.awayAt) >= awayFor {
		mv.reopen(r)
	}
	if r.move.away != nil || len(r.peers) > 0 {
		next = timing.Earliest(next, mv.now.Add(beatEvery))
	}
	return next
}

// depart sends a team's links on to its new host.
func (mv *mover) depart(r *room, to *pb.Moved) {
	var lost time.Time
	for _, heard := range r.move.heard {
		lost = timing.Earliest(lost, heard)
	}
	if heard, known := r.move.heard[succession.HostOf(to.Spell)]; known {
		lost = heard
	}
	mv.departures = append(mv.departures, succession.Departure{
		Team: r.team.Id, TeamName: r.team.Name, HostName: to.Spell.GetHostName(), Forked: !succession.Wins(to.Spell, mv.spells.of(r.team.Id)),
		Host: succession.HostOf(to.Spell), Addrs: succession.Addrs(to.Addrs),
		PlayedOn: r.move.handing == nil && time.UnixMilli(r.log.Meta().Played).Sub(lost) > playedOnAfter,
	})
	mv.config.Log.Info("a team has moved to another host", "team", r.team.Name, "host", to.Spell.GetHostName())
	r.move.handing, r.move.away, r.move.awayAt = nil, to, mv.now
	for _, p := range r.peers {
		r.move.sendAway(p)
	}
	if team := mv.lobby.Team(r.team.Id); team != nil {
		mv.lobby.EndHunt(team)
	}
	mv.version++
}

// reopen hosts a team again whose new host is nowhere to be found. That wins over nobody.
func (mv *mover) reopen(r *room) {
	spell := succession.Next(r.move.away.Spell, pb.Spell_ORIGIN_BUTTON, mv.config.Identity.Public, mv.config.Name, mv.config.newID())
	mv.lobby.Edit(mv.lobby.Team(r.team.Id), func(row *record.Team) { row.Spell = spell })
	r.move.away, r.planner.plan = nil, nil
	r.trail.restart(nil)
}
