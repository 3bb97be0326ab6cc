package link

import "time"

// takeAck settles the datagrams that an ack names, and measures the path by them. All of them must have been sent.
func (r *recovery) takeAck(ranges []numberRange, delay time.Duration) {
	overtakenBy := r.largestAcked
	if largest := ranges[0].high; largest > r.largestAcked {
		r.largestAcked = largest
		if largest >= r.history.first {
			t := r.tripOf(largest, delay)
			r.rtt.add(t.rtt)
			r.congestion.measured(t)
			r.repeater.restraint.measured(t.now, t.rtt, r.congestion.pacer.inFlight > 0 || r.repeatPlan().copies == 0)
			r.largestSentAt = t.at
		}
	}
	for _, acked := range ranges {
		for number := max(acked.low, r.history.first); number <= acked.high; number++ {
			sent := r.history.at(number)
			if number < overtakenBy && sent.fate <= lost {
				r.cameLate(r.tripOf(number, 0))
			}
			r.markArrived(number, sent)
		}
	}
	if oldest := r.oldestInFlight(); oldest != nil && ranges[0].high == r.largestAcked && r.largestSentAt != 0 {
		jitter := max(3*r.rtt.variation, 3*r.repeater.restraint.jitter, r.rtt.patience)
		r.repeater.misses.notice(r.clock.now, min(r.largestSentAt+delay, r.clock.now), r.oldest, oldest.at, jitter)
	}
}

// tripOf measures a datagram whose ack has just come, after waiting so long at the peer.
func (r *recovery) tripOf(number uint64, delay time.Duration) trip {
	sent := r.history.at(number)
	return trip{sent, number, r.history.end(), r.clock.now, max(0, r.clock.now-sent.at-delay)}
}

// cameLate learns from a datagram that a later one overtook. The peer acknowledges such a one at once.
func (r *recovery) cameLate(t trip) {
	r.rtt.wasOvertaken(t.rtt)
	if t.lane == paced {
		r.congestion.pacer.measured(t)
	}
}

func (r *recovery) markArrived(number uint64, sent *sentDatagram) {
	switch sent.fate {
	case inFlight:
		sent.fate = arrived
		r.congestion.settled(r.clock.now, sent)
		r.loss -= r.loss * lossWeight
		r.repeater.losses.arrived()
	case lost:
		sent.fate = arrived
		r.repeater.losses.wasOnlyLate()
		r.loss = max(0, r.loss-lossWeight)
	default:
		return
	}
	r.repeater.misses.settled(number, arrived)
	r.lastAcked, r.waitFrom, r.timeouts = r.clock.now, r.clock.now, 0
	for _, carried := range r.runs.span(sent.firstRun, int(sent.runs)) {
		for i := range uint64(carried.count) {
			r.outboxes[carried.class].settle(carried.first + i)
		}
	}
}
