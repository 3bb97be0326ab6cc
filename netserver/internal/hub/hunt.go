package hub

import (
	"github.com/lamplight-coop/lamplight/netserver/internal/hunt"
	"github.com/lamplight-coop/lamplight/netserver/internal/relay"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Announce is part of hunt.Team.
func (r *room) Announce(m *pb.ToPlayer) {
	r.unsaved.Mark(r)
	if r.hunt != nil && r.hunt.Changed() {
		r.trail.touch()
	}
	if m.GetMemberJoined() != nil || m.GetMemberLeft() != nil || m.GetGathering() != nil {
		r.version++
	}
	message := r.conns.encode(m)
	for _, p := range r.peers {
		switch {
		case !p.inHunt():
		case !p.isGame() && m.GetVitals() != nil:
			r.conns.sendWithin(leisure, p, message)
		default:
			r.conns.sendEncoded(p, message)
		}
	}
}

// Vacated is part of hunt.Team.
func (r *room) Vacated(onMap uint32) { r.sequencer.order(r.log, r.log.Vacate(r.now, onMap)) }

// wipeTask announces a wipe, unless its hunt has ended since.
type wipeTask struct {
	room *room
	hunt *hunt.Hunt
	wipe *pb.Wipe
}

// Wiped is part of hunt.Team. The wipe is told once its mark on the members
// is on disk, so that a restarted host does not declare it again.
func (r *room) Wiped(wipe *pb.Wipe) {
	r.unsaved.Mark(r)
	r.gate.afterSaveOrFailure(wipeTask{r, r.hunt, wipe})
	r.sequencer.order(r.log, r.log.Wipe(r.now, wipe.GetMap()))
}

// awaited is the game's seats whose members have a link, answer on it, and do not stand aside.
func (r *room) awaited() (seats packet.Seats) {
	for _, seat := range r.team.Seats {
		if r.lobby.Accounts.OrBlank(seat.Key).Awaited() && !r.team.SitsOut(seat) {
			seats |= packet.Seat(int(seat.Seat))
		}
	}
	return seats
}

// NameOf is part of hunt.Team.
func (r *room) NameOf(member link.Key) string { return r.lobby.Accounts.NameOf(member) }

func (r *room) beginHunt(begun *hunt.Hunt) {
	r.hunt = begun
	r.relay = relay.New(begun, r.team.Rules, &r.counters.Packets)
	r.setTrace()
	r.beginMatch()
	r.unsaved.Mark(r)
	r.sweepWithin(huntSweep)
}

func (r *room) endHunt() {
	for _, p := range r.peers {
		r.dismissFromHunt(p)
	}
	r.Vacated(0)
	r.hunt, r.relay, r.match = nil, nil, nil
	r.keepTime()
	r.unsaved.Mark(r)
}

// forgetFormerMembers frees the hunt's seats that have changed hands.
func (r *room) forgetFormerMembers() {
	if r.hunt == nil {
		return
	}
	for seat := range pb.Seats {
		hunter := r.hunt.Hunter(seat)
		if hunter == nil {
			continue
		}
		if now := r.team.Seat(hunter.Key()); now == nil || int(now.Seat) != seat {
			r.hunt.Forget(seat)
			r.unsaved.Mark(r)
		}
	}
}

// reconcile tells every link the team's state, and puts it in or out of the
// hunt: a launcher watches, and a game takes part if it is the team's game.
func (r *room) reconcile() {
	r.tellTeam()
	for _, p := range r.peers {
		switch part := r.partFor(p); {
		case r.hunt == nil:
		case part != outside && !p.inHunt():
			r.attach(p, part)
		case part == outside:
			r.dismissFromHunt(p)
			r.hunt.Leave(p.seat, true)
		}
		r.presence.list(p)
	}
	r.planner.review()
}

func (r *room) attach(p *peer, part part) {
	rejoined := false
	if part == playing {
		resume := p.hello.GetResume()
		p.hello.Resume = nil
		r.hunt.Follow(p.revision)
		rejoined = r.hunt.Join(p.seat, p.account.Key, p.hello.GetRun(), resume)
		if r.hunt.Restarting() && resume.GetHunt() == r.hunt.ID && resume.GetMap() != 0 {
			r.sequencer.order(r.log, r.log.Revisit(r.now, r.team.Rules, resume.GetMap(), resume.GetVisitFlags()))
		}
		if r.keepTime(); resume.GetHunt() == r.hunt.ID {
			r.catchUpClock(resume.GetClockMs())
		}
	}
	if p.part = part; p.getsTicks() {
		p.conn.SetHunting(true)
		r.relay.Attach(p.seat, p.conn)
		r.sweepWithin(huntSweep)
	}
	state := r.hunt.State(p.seat)
	state.Rejoined, state.Portrait = rejoined, r.portraits[p.seat].hash
	r.conns.send(p, huntMessage(state))
	r.tellPortraits(p)
}

// dismissFromHunt is detach, and tells the link.
func (r *room) dismissFromHunt(p *peer) {
	if p.inHunt() {
		r.conns.send(p, huntMessage(&pb.Hunt{}))
	}
	r.detach(p)
}

func (r *room) detach(p *peer) {
	if p.getsTicks() {
		p.revision = r.hunt.Revision()
		r.relay.Detach(p.seat)
		if r.match != nil {
			r.match.Leave(p.seat)
		}
		p.conn.SetHunting(false)
	}
	r.uploads.evict(p.seed)
	p.part, p.seed = outside, nil
}

func (r *room) place(p *peer, place *pb.Place) (inTurn bool) {
	if !r.hunt.Place(p.seat, place) {
		return false
	}
	r.dropOverflowed(r.relay.Release(p.seat))
	return true
}

// listen tells the hunt how a game's link is doing.
func (r *room) listen(p *peer) { r.hunt.Listen(p.seat, r.now.Sub(p.conn.LastHeard()), p.away) }

func (r *room) dropOverflowed(seats packet.Seats) {
	if seats == 0 {
		return
	}
	for _, p := range r.peers {
		if p.playing() && seats.Has(p.seat) {
			r.conns.overload(p, fellBehind)
		}
	}
}

func huntMessage(state *pb.Hunt) *pb.ToPlayer {
	return &pb.ToPlayer{Body: &pb.ToPlayer_Hunt{Hunt: state}}
}
