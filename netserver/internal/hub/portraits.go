package hub

import (
	"github.com/lamplight-coop/lamplight/internal/protolimit"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// portraitBacklog is the Bulk backlog above which a link's portraits wait for a
// later heartbeat. One that changes meanwhile is then sent once, not twice.
const portraitBacklog = 256 << 10

// portrait is a member's picture, ready to send. It is kept in memory only: a
// game gives it again to a host that has restarted.
type portrait struct {
	hash    uint64
	message []byte
}

// The numbers of ToHost.portrait and Portrait.data.
const portraitField, portraitDataField = 34, 3

// lentPortrait returns nil unless a message is a portrait alone. The result points into the message,
// since a copy of each would be a sixth of a crowd's garbage.
func lentPortrait(message []byte) *pb.ToHost {
	if portrait, ok := protolimit.Sole(message, portraitField); ok {
		if data, ok := protolimit.Sole(portrait, portraitDataField); ok {
			return &pb.ToHost{Body: &pb.ToHost_Portrait{Portrait: &pb.Portrait{Data: data}}}
		}
	}
	return nil
}

func (r *room) setPortrait(p *peer, data []byte) (inTurn bool) {
	if len(data) > pb.MaxPortrait {
		return false
	}
	m := &pb.Portrait{Seat: uint32(p.seat), Hash: pb.PortraitHash(data), Data: data}
	if r.portraits == nil {
		r.portraits = map[int]portrait{}
	}
	// The links have their own copies, so the last one's memory serves again.
	message := pb.Append(r.portraits[p.seat].message[:0], &pb.ToPlayer{Body: &pb.ToPlayer_Portrait{Portrait: m}})
	r.portraits[p.seat] = portrait{m.Hash, message}
	p.sent.portraits[p.seat] = m.Hash
	for _, other := range r.peers {
		r.tellPortraits(other)
	}
	return true
}

// tellPortraits sends a link in the hunt the portraits that it lacks.
func (r *room) tellPortraits(p *peer) {
	for _, seat := range r.team.Seats {
		have, ok := r.portraits[int(seat.Seat)]
		if !ok || !p.inHunt() || p.sent.portraits[seat.Seat] == have.hash {
			continue
		}
		if len(p.bulk.backlog) > 0 || p.conn.Queued(link.Bulk) > portraitBacklog || p.conn.Send(link.Bulk, nil, have.message) != nil {
			return
		}
		p.sent.portraits[seat.Seat] = have.hash
	}
}

// forgetPortrait frees a seat's portrait for whoever sits there next.
func (r *room) forgetPortrait(seat int) {
	delete(r.portraits, seat)
	for _, p := range r.peers {
		p.sent.portraits[seat] = 0
	}
}
