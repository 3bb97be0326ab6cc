package link

import (
	"math"
	"time"
)

// roundTime is the shortest round, on a path with no delay to speak of.
const roundTime = 20 * time.Millisecond

// round gathers the evidence for one change of the pace.
type round struct {
	from    uint64 // earlier datagrams were sent at another pace
	alone   bool   // it began on an empty path, and none of it has been measured
	starved bool   // the lane ran out of work, so the path may be faster than it showed
	samples int
	sum     time.Duration
	// fall is the most by which a round trip was shorter than an earlier one, and peak the longest.
	peak, fall time.Duration

	// These are of the first and the last datagram that was measured.
	firstSentAt, firstAt, lastAt instant
	firstTotal, lastTotal        uint32
}

// nextRound returns a round that begins with the next paced datagram to be sent.
func nextRound() round { return round{from: math.MaxUint64} }

// following returns a round that begins where this one ends, so that what one misses the other has.
func (r *round) following() round {
	return round{firstAt: r.lastAt, firstTotal: r.lastTotal, lastTotal: r.lastTotal}
}

func (r *round) add(t trip) {
	if t.number < r.from {
		return
	}
	if r.firstAt == 0 {
		r.firstSentAt, r.firstAt, r.firstTotal, r.lastTotal = t.at, t.now, t.total, t.total
	}
	if r.lastAt = t.now; int32(t.total-r.lastTotal) > 0 {
		r.lastTotal = t.total
	}
	r.samples++
	r.sum += t.rtt
	r.peak = max(r.peak, t.rtt)
	r.fall = max(r.fall, r.peak-t.rtt)
}

// complete reports whether the round has so many samples, and has lasted a round trip.
func (r *round) complete(samples int, rtt time.Duration) bool {
	return r.samples >= samples && r.span() >= max(roundTime, rtt)
}

func (r *round) span() time.Duration { return r.lastAt - r.firstAt }

func (r *round) mean() time.Duration { return r.sum / time.Duration(r.samples) }

// bytes returns what was sent after the round's first datagram, up to its last.
func (r *round) bytes() int { return int(r.lastTotal - r.firstTotal) }

// delivered returns the rate at which the path passed a complete round on.
func (r *round) delivered() float64 { return max(minRate, float64(r.bytes())/r.span().Seconds()) }
