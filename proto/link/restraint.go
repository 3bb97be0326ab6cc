package link

import "time"

const (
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

// restraint stops the repeats while they would make congestion worse.
type restraint struct {
	// usual and jitter follow the round trip slowly, so that a queue stands out.
	usual, jitter time.Duration
	trips         int
	highSince     instant // zero unless the last one stood out
	held          bool    // the last two did

	pausedUntil instant
	pause       time.Duration
}

// measured takes a round trip. Two in a row that stand out hold the repeats
// back, and if that goes on it is a queue.
func (r *restraint) measured(now instant, rtt time.Duration, blameless bool) {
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
	case blameless:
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
func (r *restraint) backOff(now instant) {
	if now >= r.pausedUntil {
		r.forgetOldPause(now)
		r.pause = min(max(4*r.pause, minPause), maxPause)
		r.pausedUntil = now + r.pause
	}
}

// forgetOldPause must come before pausedUntil moves.
func (r *restraint) forgetOldPause(now instant) {
	if now-r.pausedUntil > relapseWithin {
		r.pause = 0
	}
}

// share returns how many pieces in rampSteps may be repeated.
func (r *restraint) share(now instant) uint64 {
	if r.held || now < r.pausedUntil {
		return 0
	}
	return 1 + uint64((now-r.pausedUntil)/rampStep)
}
