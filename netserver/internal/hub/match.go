package hub

import (
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/inputs"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
)

// matches is the rooms whose hunt is a lockstep match.
type matches struct {
	rooms []*room
	next  time.Time // when the first of them is due
}

func (h *Hub) advanceMatches() {
	h.matches.next = time.Time{}
	for _, r := range h.matches.rooms {
		h.matches.next = earliest(h.matches.next, r.match.Advance(h.now))
	}
}

// beginMatch gives a lockstep game's hunt its input relay. The hunt's random id
// is the seed, so that a restarted host hands out the same.
func (r *room) beginMatch() {
	if r.team.Rules.Mode == profile.Lockstep {
		config := inputs.Config{Seed: r.hunt.ID, Settings: r.team.Settings, Rules: r.team.Rules, Restored: r.hunt.Restarting()}
		r.match = inputs.New(config, matchTeam{r})
		r.hub.matches.rooms = append(r.hub.matches.rooms, r)
	}
}

func (r *room) endMatch() {
	r.match = nil
	r.hub.matches.rooms = remove(r.hub.matches.rooms, r)
}

// match returns the match that the link's game is in, or nil.
func (p *peer) match() *inputs.Match {
	if !p.hunting {
		return nil
	}
	return p.room.match
}

// matchNotice takes a message for the match, and reports whether it was in turn.
func (h *Hub) matchNotice(p *peer, m *pb.ToHost) (inTurn bool) {
	match := p.match()
	switch {
	case match == nil:
		return false
	case m.GetMatchSum() != nil:
		match.Sum(h.now, p.seat, m.GetMatchSum())
	case m.GetMatchState() != nil:
		match.State(h.now, p.seat, m.GetMatchState())
	case m.GetMatchJoin().GetHunt() == p.room.hunt.ID:
		match.Join(h.now, p.seat, m.GetMatchJoin())
		h.matches.next = h.now
	default:
		return false
	}
	return true
}

// matchTeam is a room as an inputs.Team.
type matchTeam struct{ *room }

func (t matchTeam) Pulse(member int, message []byte) { t.relay.SendUnreliable(member, message) }

func (t matchTeam) Tell(members packet.Seats, m *pb.ToPlayer) {
	message := pb.Encode(m)
	for _, p := range t.peers {
		if p.hunting && members.Has(p.seat) {
			t.hub.sendEncoded(p, message)
		}
	}
}

// TellInBulk drops a link that has two of the largest states waiting.
func (t matchTeam) TellInBulk(members packet.Seats, m *pb.ToPlayer) {
	message := pb.Encode(m)
	for _, p := range t.peers {
		switch {
		case !p.hunting || !members.Has(p.seat):
		case len(p.backlog) > 2*pb.MaxMatchState/pb.MatchChunk:
			t.hub.overload(p, fellBehind)
		default:
			t.hub.sendBulk(p, chunk{message: message})
		}
	}
}

func (t matchTeam) Members() (members packet.Seats) {
	for _, seat := range t.team.Seats {
		members |= packet.Seat(int(seat.Seat))
	}
	return members
}

func (t matchTeam) Hunting() packet.Seats { return t.hunt.Present() }
func (t matchTeam) Together() bool        { return t.hunt.Together() }

func (t matchTeam) Diverged(tick int, members packet.Seats) {
	for _, seat := range t.team.Seats {
		if members.Has(int(seat.Seat)) {
			t.hub.config.Log.Warn("a game has diverged from its team", "name", t.NameOf(link.Key(seat.Key)), "tick", tick)
		}
	}
}
