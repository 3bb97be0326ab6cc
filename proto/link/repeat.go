package link

import "time"

const (
	// A repeat rides in a datagram that leaves repeatAfter or more behind the last copy,
	// and otherwise gets one of its own. A client hardly waits for a ride, because its one
	// repeat serves every teammate. A server's each serve one, so it waits repeatWithin for
	// the first of several, and otherwise rideWithin, which at 60 Hz often reaches the next frame.
	repeatAfter  = 3 * time.Millisecond
	clientWithin = 4 * time.Millisecond
	repeatWithin = 7 * time.Millisecond
	rideWithin   = 11 * time.Millisecond
	// Behind a missed piece there is less hurry.
	missedWithin = 20 * time.Millisecond
	// maxRepeats ends the repeating of a piece in an outage.
	maxRepeats = 8
	// Only a small piece among the oldest repeatReach is repeated, and only
	// repeatBytes of them in a datagram. The rest are worth a round trip's wait.
	repeatPiece = 256
	repeatReach = 32
	repeatBytes = 800
	// patientRepeats is how many of a link's first repeats come with a Patient frame.
	patientRepeats = 32
)

// repeater sends small reliable pieces again before any is known to be lost. A
// resend costs a round trip and more; a repeat costs bytes, which a lossy path
// has to spare and a congested one does not.
type repeater struct {
	losses    losses
	restraint restraint

	misses misses

	loneAt      instant // when a lone piece last left
	lastPieceAt instant
	pieceGap    time.Duration // before lastPieceAt
}

// firstSent notes a piece as it first leaves. Nothing would soon show the loss of
// one with no stream around it, so if it is pressing it is marked for a copy.
func (r *repeater) firstSent(now instant, p *piece, pressing bool) {
	if !pressing {
		return
	}
	if now != r.lastPieceAt {
		r.pieceGap, r.lastPieceAt = now-r.lastPieceAt, now
	}
	if p.lone = r.pieceGap > streamGap; p.lone {
		r.loneAt = now
	}
}

// repeatPlan is how the path's losses are met at the moment.
type repeatPlan struct {
	copies uint8
	// The first of them waits from after until first, and each later one until again.
	after, first, again time.Duration
	// bursts says that a missed piece may have taken all behind it along.
	bursts bool
}

func (r *recovery) repeatPlan() repeatPlan {
	l := &r.repeater.losses
	copies, bursty := l.copies(), r.clock.now < l.burstyUntil
	if copies == 0 && bursty {
		// An early copy would be lost with the piece, and soon after a round trip the peer has told.
		over := min(l.outage, r.rtt.smoothed)
		return repeatPlan{copies: 1, after: over + repeatAfter, first: over + repeatWithin, bursts: true}
	}
	plan := repeatPlan{copies: copies, after: repeatAfter, first: repeatWithin, again: rideWithin, bursts: bursty || copies == 0}
	if !r.atServer {
		plan.first, plan.again = clientWithin, clientWithin
	} else if copies == 1 {
		plan.first = rideWithin
	}
	return plan
}

// repeatable yields the pieces that could be repeated, oldest first in each class.
func (r *recovery) repeatable(yield func(pieceName, *piece) bool) {
	share := r.repeater.restraint.share(r.clock.now)
	for _, class := range [...]Class{Reliable, Control} {
		out := &r.outboxes[class]
		for number := out.pieces.first; number < min(out.unsent, out.pieces.first+repeatReach); number++ {
			p := out.pieces.at(number)
			if p.acked || p.lost || p.lane != urgent || p.size > repeatPiece || p.repeats >= maxRepeats || number%rampSteps >= share {
				continue
			}
			if !yield(pieceName{number, class}, p) {
				return
			}
		}
	}
}

// times returns when a piece's next repeat may ride in a datagram, and when it must have one of its own.
func (r *repeater) times(plan repeatPlan, p *piece) (from, by instant) {
	soon, missed := p.lastAt+repeatAfter, plan.bursts && p.firstAt < r.misses.before
	switch {
	case p.lastAt < r.misses.before || missed && p.lastAt < r.misses.at:
		return soon, soon
	case missed:
		return soon, p.lastAt + missedWithin
	case p.repeats == 0 && plan.copies > 0:
		return p.lastAt + plan.after, p.lastAt + plan.first
	case p.repeats < plan.copies:
		return soon, p.lastAt + plan.again
	case p.lone && p.repeats == 0:
		return soon, p.lastAt + repeatWithin
	case p.lone && plan.copies > 0 && plan.bursts && p.lastAt < p.firstAt+streamGap/2:
		return p.firstAt + streamGap - repeatWithin, p.firstAt + streamGap // in case a burst took them all
	}
	return never, never
}

// mayRepeat is a cheap test that spares a clean stream the search for repeats.
func (r *recovery) mayRepeat(plan repeatPlan) bool {
	return (plan.copies > 0 || r.clock.now < max(r.repeater.loneAt, r.repeater.misses.at)+streamGap) && r.congestion.hasRoom(urgent)
}

// repeatDeadline returns when a repeat must leave, even in a datagram of its own.
func (r *recovery) repeatDeadline() instant {
	plan, next := r.repeatPlan(), never
	if !r.mayRepeat(plan) {
		return never
	}
	for _, p := range r.repeatable {
		_, by := r.repeater.times(plan, p)
		next = min(next, by)
	}
	return next
}

// addRepeats puts the repeats that are due in d. After a burst of loss that is every
// one behind the first, so that the first datagram to get through mends it all.
func (c *Conn) addRepeats(d *draft) {
	plan, room, behind := c.repeatPlan(), repeatBytes, false
	if !c.mayRepeat(plan) {
		return
	}
	announce := c.stats.Repeated < patientRepeats
	for name, p := range c.repeatable {
		behind = behind || plan.bursts && p.firstAt < c.repeater.misses.before
		from, _ := c.repeater.times(plan, p)
		if behind {
			from = min(from, p.lastAt+repeatAfter)
		}
		if c.end.now < from {
			continue
		}
		if announce {
			announce = !d.add(kindPatient, nil, nil)
		}
		// One that does not fit counts as repeated, or it would be due for ever.
		p.repeats, p.lastAt = p.repeats+1, c.end.now
		if room -= int(p.size); room >= 0 && c.addPiece(d, name) {
			c.stats.Repeated++
		}
	}
}
