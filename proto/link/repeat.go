package link

import "time"

const (
	// lossMemory is how many datagrams the loss is averaged over: at 60 a second,
	// long enough to remember a burst until the next. A young link's average is
	// over no fewer than lossDebut.
	lossMemory = 512
	lossDebut  = 64
	// repeatFrom is more than one loss in that memory.
	repeatFrom = 0.003

	// A repeat rides in a datagram that leaves repeatAfter or more behind the last
	// copy, and gets one of its own after repeatWithin. One that is overdue can
	// wait for the next frame.
	repeatAfter   = 3 * time.Millisecond
	repeatWithin  = 10 * time.Millisecond
	overdueWithin = 20 * time.Millisecond
	// maxRepeats ends the repeating of a piece in an outage.
	maxRepeats = 8
	// Only a small piece among the oldest repeatReach is repeated, and only
	// repeatBytes of them in a datagram. The rest are worth a round trip's wait.
	repeatPiece = 256
	repeatReach = 32
	repeatBytes = 800

	// A queue, or loss beyond swampedAt on a path that drops rather than queues,
	// may be of the repeats' own making. They pause, and for four times as long if it
	// is back within relapseWithin of their return.
	swampedAt     = 0.3
	minPause      = time.Second
	maxPause      = 64 * time.Second
	relapseWithin = 5 * time.Second
	// queueLasts tells a queue from a hiccup of either PC.
	queueLasts = 60 * time.Millisecond
	// They return one piece in rampSteps at a time, to find a limit gently.
	rampSteps = 16
	rampStep  = 200 * time.Millisecond
)

// repeater sends small reliable pieces again before any is known to be lost. A
// resend costs a round trip and more; a repeat costs bytes, which a lossy path
// has to spare and a congested one does not.
type repeater struct {
	loss    float64
	samples int

	// usual and jitter follow the round trip slowly, so that a queue stands out.
	usual, jitter time.Duration
	trips         int
	highSince     instant // zero unless the last one stood out
	held          bool    // the last two did

	pausedUntil instant
	pause       time.Duration
}

// settled takes the fate of one datagram.
func (r *repeater) settled(wasLost bool) {
	r.samples = min(max(r.samples+1, lossDebut), lossMemory)
	if r.loss -= r.loss / float64(r.samples); wasLost {
		r.loss += 1 / float64(r.samples)
	}
}

func (r *repeater) wasOnlyLate() { r.loss = max(0, r.loss-1/float64(max(r.samples, lossDebut))) }

// measured takes a round trip. Two in a row that stand out hold the repeats
// back, and if that goes on it is a queue.
func (r *repeater) measured(now instant, rtt time.Duration, transferring bool) {
	limit := r.usual + max(targetDelay, 3*r.jitter)
	if r.trips == 0 {
		limit = rtt
	}
	r.held = rtt > limit && r.highSince != 0
	switch {
	case rtt <= limit:
		r.highSince = 0
	case r.highSince == 0:
		r.highSince = now
	case now-r.highSince < queueLasts:
	case transferring || r.loss < repeatFrom:
		r.forgetOldPause(now)
		r.pausedUntil = max(r.pausedUntil, now+minPause) // the queue is not the repeats' fault
	default:
		r.backOff(now)
	}
	r.trips = min(r.trips+1, lossMemory)
	rtt = min(rtt, limit)
	if r.usual += (rtt - r.usual) / time.Duration(r.trips); r.highSince == 0 {
		r.jitter += ((rtt - r.usual).Abs() - r.jitter) / time.Duration(r.trips)
	}
}

// backOff pauses the repeats.
func (r *repeater) backOff(now instant) {
	if now >= r.pausedUntil {
		r.forgetOldPause(now)
		r.pause = min(max(4*r.pause, minPause), maxPause)
		r.pausedUntil = now + r.pause
	}
}

// forgetOldPause must come before pausedUntil moves.
func (r *repeater) forgetOldPause(now instant) {
	if now-r.pausedUntil > relapseWithin {
		r.pause = 0
	}
}

// swamped also forgets the loss, which says nothing about the path.
func (r *repeater) swamped(now instant) {
	r.backOff(now)
	r.loss, r.samples = 0, 0
}

// repeats returns how often each small piece is to be repeated: enough that only
// a few in a thousand are lost every time.
func (c *Conn) repeats() uint8 {
	switch loss := c.repeater.loss; {
	case loss < repeatFrom || c.repeater.held || c.end.now < c.repeater.pausedUntil:
		return 0
	case loss < 0.045:
		return 1
	case loss < 0.15:
		return 2
	default:
		return 3
	}
}

// repeatable yields the pieces that could be repeated, oldest first in each class.
func (c *Conn) repeatable(yield func(pieceName, *piece) bool) {
	share := uint64((c.end.now - c.repeater.pausedUntil) / rampStep)
	for _, class := range [...]Class{Reliable, Control} {
		out := &c.outboxes[class]
		for number := out.pieces.first; number < min(out.unsent, out.pieces.first+repeatReach); number++ {
			p := out.pieces.at(number)
			if p.acked || p.lost || p.lane != urgent || p.size > repeatPiece || p.repeats >= maxRepeats || number%rampSteps > share {
				continue
			}
			if !yield(pieceName{number, class}, p) {
				return
			}
		}
	}
}

// overdueAt is when a piece's ack should have come. A peer that is getting
// repeats acks at once.
func (c *Conn) overdueAt(p *piece) instant {
	return p.firstAt + c.rtt.smoothed + max(2*c.rtt.variation, timerSlack)
}

// repeatDeadline returns when a repeat must leave, even in a datagram of its own.
func (c *Conn) repeatDeadline() instant {
	repeats, next := c.repeats(), never
	if repeats == 0 || !c.congestion.hasRoom(urgent) {
		return never
	}
	for _, p := range c.repeatable {
		if p.repeats < repeats {
			next = min(next, p.lastAt+repeatWithin)
		} else {
			next = min(next, max(c.overdueAt(p)+repeatWithin, p.lastAt+overdueWithin))
		}
	}
	return next
}

// addRepeats puts the repeats that are due in d. Behind an overdue piece that is
// every one: a burst of loss has taken their copies too, and the first datagram
// to get through should mend it all.
func (c *Conn) addRepeats(d *draft) {
	repeats, room, burst := c.repeats(), repeatBytes, false
	if repeats == 0 {
		return
	}
	for name, p := range c.repeatable {
		burst = burst || c.overdueAt(p) <= c.end.now
		if p.repeats >= repeats && !burst || c.end.now < p.lastAt+repeatAfter {
			continue
		}
		// One that does not fit counts as repeated, or it would be due for ever.
		p.repeats, p.lastAt = p.repeats+1, c.end.now
		if room -= int(p.size); room >= 0 && c.addPiece(d, name) {
			c.stats.Repeated++
		}
	}
}
