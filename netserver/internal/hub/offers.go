package hub

import (
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

const (
	// offerPatience is how long a stalled offer holds a hunt back.
	offerPatience = 10 * time.Second
	// maxOffered bounds the files that all links together have under way.
	maxOffered = 4 * worldfile.MaxSize
)

// offers is the copies that a link is sending.
type offers struct {
	// open counts those announced, less those complete. Control and Bulk overtake
	// each other, so it may be below zero for a moment.
	open    int
	heard   time.Time
	file    []byte
	refusal *pb.Refusal // why the rest of this file is thrown away
}

func (o *offers) underWay(now time.Time) bool { return o.open > 0 && now.Sub(o.heard) < offerPatience }

func (h *Hub) offer(p *peer, m *pb.Offer) {
	o, data := &p.offers, m.GetData()
	o.heard = h.now
	switch {
	case len(data) == 0 && !m.GetLast():
		o.open++
	case o.refusal != nil:
	case len(o.file)+len(data) > worldfile.MaxSize:
		o.refusal = pb.Refuse(pb.Refusal_CODE_LIMIT, "%v", worldfile.ErrTooLarge)
	case h.offered+len(data) > maxOffered:
		o.refusal = pb.Refuse(pb.Refusal_CODE_LIMIT, "The host is busy with other copies. Try again in a moment.")
	default:
		o.file, h.offered = append(o.file, data...), h.offered+len(data)
	}
	if !m.GetLast() {
		return
	}
	file, refusal := h.dropOffer(p), o.refusal
	o.open, o.refusal = o.open-1, nil
	if refusal == nil {
		refusal = h.takeOffer(p.account, file)
	}
	h.publish()
	h.whenSaved(func() {
		h.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_OfferAnswer{OfferAnswer: &pb.OfferAnswer{Refusal: refusal}}})
	})
}

func (h *Hub) dropOffer(p *peer) []byte {
	h.offered -= len(p.offers.file)
	return drain(&p.offers.file)
}

// takeOffer believes a copy's roster only for a team that is new here. Otherwise
// a removed member could write themselves back in.
func (h *Hub) takeOffer(from *lobby.Account, file []byte) *pb.Refusal {
	c, err := worldfile.Decode(file)
	if err != nil {
		return pb.Refuse(pb.Refusal_CODE_INVALID, "%v", err)
	}
	member, _ := worldfile.Member(c.Team, from.Key)
	if team := h.lobby.Team(c.Team.Id); team != nil {
		member = team.Has(from.Key)
	}
	if !member {
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Only a member of %s can bring its world.", c.Team.Name)
	}
	if from.Key == h.config.Identity.Public {
		from = nil
	}
	_, _, refusal := h.take(c, from)
	return refusal
}
