package relay

import (
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
)

// Outcome is what became of one packet. It holds none of the game's bytes.
type Outcome struct {
	From int
	// Header is as the sender wrote it.
	Header  packet.Header
	Size    int
	Verdict packet.Verdict
	To      packet.Seats
	// LeftOut holds, by rule, the seats that the sender meant and did not reach.
	LeftOut [packet.Verdicts]packet.Seats
}

// Stopped traces a message that never came as far as its route.
func (r *Relay) Stopped(seat int, message []byte, verdict packet.Verdict) {
	if r.Trace != nil {
		header, payload, _ := packet.Parse(message)
		r.Trace(Outcome{From: seat, Header: header, Size: len(payload), Verdict: verdict})
	}
}

// explain asks the route about each member alone, so that the trace cannot
// disagree with it.
func (r *Relay) explain(o Outcome, board packet.Board, route profile.Route, unsent packet.Seats) {
	meant := packet.Seats(o.Header.Scope)
	if meant == 0 {
		meant = board.Present
	}
	for seat := range pb.Seats {
		if !meant.Has(seat) || seat == o.From || o.Verdict == packet.OldVisit {
			continue
		}
		_, rule := board.Recipients(route, packet.Seat(seat))
		switch {
		case !board.Present.Has(seat):
			rule = packet.Absent
		case rule != packet.Passed:
		case r.ports[seat] == nil:
			rule = packet.Unlinked
		case unsent.Has(seat):
			rule = packet.QueueFull
		default:
			continue
		}
		o.To &^= packet.Seat(seat)
		o.LeftOut[rule] |= packet.Seat(seat)
		if o.To == 0 && o.Verdict == packet.Passed {
			o.Verdict = rule
		}
	}
	r.Trace(o)
}
