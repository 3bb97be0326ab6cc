package coop

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// setHunt takes the whole state, and tells the game how it differs from before.
func (c *Client) setHunt(state *pb.Hunt) {
	h := &c.hunt
	continued := state.GetId() == h.id
	if !continued {
		c.endHunt()
	}
	if state.GetId() == 0 || c.seat() == NoSeat {
		return
	}
	c.match.newSpell()
	before, ownersBefore := h.hunters, h.owners
	h.id, h.current, h.revision, h.seat = state.GetId(), true, state.GetRevision(), c.seat()
	h.hunters, h.owners = [pb.Seats]*pb.Hunter{}, map[uint32]*pb.EnemyOwner{}
	for _, m := range state.GetHunters() {
		if m.Seat < pb.Seats {
			h.hunters[m.Seat] = m
		}
	}
	c.emit(&Started{Continued: continued, LastMap: h.hunters[h.seat].GetLastMap()})
	for seat, m := range h.hunters {
		if state.GetRejoined() && (m != nil || before[seat] != nil) {
			c.emitGap(seat)
		}
		c.emitMove(seat, before[seat], m)
		c.changeVitals(seat, before[seat].GetVitals(), m.GetVitals())
	}
	for _, owner := range state.GetOwners() {
		h.owners[owner.Map] = owner
	}
	for _, onMap := range slices.Sorted(maps.Keys(ownersBefore)) {
		if h.owners[onMap] == nil {
			c.emitOwner(onMap, ownersBefore[onMap], nil)
		}
	}
	for _, owner := range state.GetOwners() {
		c.emitOwner(owner.Map, ownersBefore[owner.Map], owner)
	}
	c.setGathering(state.GetGathering())
	c.resumeParty(state)
	c.sendSeed()
	h.enemyStateDue = h.enemyState != nil
	if !c.config.Launcher && !h.placed() {
		c.sendPlace()
	}
	c.confirmPlaces()
}

// changeHunt takes one change to the session.
func (c *Client) changeHunt(m *pb.ToPlayer) {
	h := &c.hunt
	if !h.current {
		return
	}
	switch body := m.GetBody().(type) {
	case *pb.ToPlayer_MemberJoined:
		joined := body.MemberJoined
		if seat := joined.GetHunter().GetSeat(); joined.GetHunter() != nil && seat < pb.Seats {
			if joined.GetRejoined() {
				c.emitGap(int(seat))
			}
			c.emitMove(int(seat), h.hunters[seat], joined.GetHunter())
			c.changeVitals(int(seat), h.hunters[seat].GetVitals(), joined.GetHunter().GetVitals())
			h.hunters[seat], h.revision = joined.GetHunter(), joined.GetRevision()
		}
	case *pb.ToPlayer_MemberLeft:
		if body.MemberLeft.GetLost() {
			c.emitGap(int(body.MemberLeft.GetSeat()))
		}
		c.changeHunter(body.MemberLeft.GetSeat(), body.MemberLeft.GetRevision(), func(m *pb.Hunter) {
			m.Present, m.Map = false, 0
		})
	case *pb.ToPlayer_Place:
		place := body.Place
		c.changeHunter(place.GetSeat(), place.GetRevision(), func(m *pb.Hunter) {
			m.Map, m.Visit, m.Placed = place.GetMap(), place.GetVisit(), place.GetRevision()
			m.LastMap = cmp.Or(m.Map, m.LastMap)
		})
		c.confirmPlaces()
	case *pb.ToPlayer_Gathering:
		c.setGathering(body.Gathering)
	case *pb.ToPlayer_Vitals:
		if hunter := h.hunters[body.Vitals.GetSeat()%pb.Seats]; hunter != nil {
			c.changeVitals(int(hunter.Seat), hunter.Vitals, body.Vitals)
			hunter.Vitals = body.Vitals
		}
	case *pb.ToPlayer_Wipe:
		c.wiped(body.Wipe)
	case *pb.ToPlayer_EnemyOwner:
		c.setOwner(body.EnemyOwner)
		c.confirmPlaces()
	}
}

func (c *Client) changeHunter(seat uint32, revision uint64, change func(*pb.Hunter)) {
	c.hunt.revision = revision
	if seat >= pb.Seats || c.hunt.hunters[seat] == nil {
		return
	}
	m := c.hunt.hunters[seat]
	before := &pb.Hunter{Present: m.Present, Map: m.Map}
	change(m)
	c.emitMove(int(seat), before, m)
}

func (c *Client) setOwner(owner *pb.EnemyOwner) {
	h, onMap := &c.hunt, owner.GetMap()
	before := h.owners[onMap]
	h.revision, h.owners[onMap] = owner.GetRevision(), owner
	if owner.GetEpoch() == 0 || owner.GetSeat() >= pb.Seats {
		delete(h.owners, onMap)
	}
	c.emitOwner(onMap, before, h.owners[onMap])
}

func (c *Client) emitOwner(onMap uint32, before, after *pb.EnemyOwner) {
	switch {
	case after == nil && before != nil:
		c.emit(&OwnerChanged{Map: onMap, Seat: NoSeat})
	case after != nil && (before == nil || before.Seat != after.Seat):
		c.emit(&OwnerChanged{Map: onMap, Seat: int(after.Seat), EnemyState: after.EnemyState})
	}
}

func (c *Client) emitMove(seat int, before, after *pb.Hunter) {
	switch {
	case seat == c.hunt.seat && !c.config.Launcher:
		return
	case before.GetPresent() && !after.GetPresent():
		c.emit(&MemberLeft{Seat: seat})
		return
	case !before.GetPresent() && after.GetPresent():
		c.emit(&MemberJoined{Seat: seat})
	}
	if before.GetMap() != after.GetMap() {
		c.emit(&MemberPlaced{Seat: seat, Map: after.GetMap()})
	}
}

func (c *Client) emitGap(seat int) {
	if seat != c.hunt.seat && !c.config.Launcher {
		c.emit(&Gap{From: seat})
	}
}

func (c *Client) confirmPlaces() {
	h := &c.hunt
	if onMap := h.hunters[h.seat].GetMap(); onMap != 0 && h.owners[onMap] == nil {
		return // the grant follows at once, and the game should know of it by then
	}
	for len(h.placing) > 0 && h.placing[0].visit <= h.hunters[h.seat].GetVisit() {
		c.emit(&Done{Request: h.placing[0].request})
		h.placing = h.placing[1:]
	}
}

func (c *Client) failPlaces(err error) {
	for _, p := range c.hunt.placing {
		c.emit(&Done{Request: p.request, Err: err})
	}
	c.hunt.placing = nil
}

func (c *Client) endHunt() {
	if c.hunt.id == 0 {
		return
	}
	c.failPlaces(ErrNoHunt)
	c.outgoing.reset()
	c.hunt = hunt{lastVisit: c.hunt.lastVisit}
	c.offer = offer{}
	c.party.endHunt()
	c.emit(&Ended{})
}
