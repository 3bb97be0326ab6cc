package link

import (
	"slices"
	"time"
)

const (
	// baselineTrips is enough round trips to show a path's jitter, and few enough to follow a change of route.
	baselineTrips = 16
	// unknownJitter is the most that is allowed for on a guess.
	unknownJitter = 50 * time.Millisecond
	// maxJitter is the most that is believed.
	maxJitter = 150 * time.Millisecond
)

// baseline is what the path does to a datagram that has no queue of ours ahead of it.
type baseline struct {
	trips     [baselineTrips]time.Duration
	tripCount int

	// floor is the usual round trip with no queue, and jitter how far one may be from it.
	floor, jitter time.Duration
	raised        time.Duration // the least that the floor can be, by the last datagram that had the path to itself
}

func (b *baseline) addTrip(rtt time.Duration) {
	b.trips[b.tripCount%baselineTrips] = rtt
	b.tripCount++
}

// usual returns the median round trip, and how far jitter may put one from it.
// A few round trips span less of the jitter than many do, and a stall spans more.
func (b *baseline) usual() (median, jitter time.Duration) {
	trips, n := b.trips, min(b.tripCount, baselineTrips)
	if n == 0 {
		return assumedRTT, unknownJitter
	}
	sorted := trips[:n]
	slices.Sort(sorted)
	median = (sorted[(n-1)/2] + sorted[n/2]) / 2
	span := sorted[n-1] - sorted[0]
	guess := span/2 + 3*span/time.Duration(n) + min(median*2/3, 2*unknownJitter)/time.Duration(n*n)
	return median, max(min(guess, unknownJitter), min(span/2, (median-sorted[0])*3/2, maxJitter))
}

// refreshFloor forgets what an earlier transfer added to the recent round trips.
func (b *baseline) refreshFloor() { b.floor, b.jitter = b.usual() }

// restartFloor takes the first round trip of a new route.
func (b *baseline) restartFloor(rtt time.Duration) {
	*b = baseline{}
	b.addTrip(rtt)
	b.refreshFloor()
}

// flightTime is how long a datagram may be in flight with no queue.
func (b *baseline) flightTime() time.Duration { return max(b.floor+b.jitter, timerSlack) }

// unqueued takes the round trip of a paced datagram with no queue of ours ahead of it.
// At a low rate, some of its delay may have been its own bits and not the path's.
func (b *baseline) unqueued(t trip, rate float64) {
	own := timeFor(MaxDatagram, max(rate, minRate))
	if t.rtt <= b.floor || own < cruiseDelay {
		b.addTrip(t.rtt)
	} else if t.alone && t.rtt-own > b.floor+cruiseDelay {
		b.addTrip(t.rtt - own)
	}
	floor, jitter := b.usual()
	// One that is further off than jitter explains has come by another route.
	floor = min(floor, t.rtt+2*jitter+targetDelay)
	if t.alone {
		b.raised = t.rtt - own - jitter - targetDelay
	}
	b.floor, b.jitter = max(floor, min(b.raised, t.rtt)), max(jitter, b.jitter-b.jitter/32)
}

// gauged takes a stream that was too slow to queue, at a rate. A queue that builds
// makes no round trip fall, so as far as they fell, its delay is jitter.
func (b *baseline) gauged(r *round, rate float64) {
	b.jitter = max(b.jitter, min(r.fall*3/4, maxJitter))
	if floor := min(r.mean()-timeFor(MaxDatagram, rate), b.floor+r.fall/2); floor > b.floor+cruiseDelay {
		b.floor = floor
		b.addTrip(floor)
		b.addTrip(floor + r.fall/2)
	}
}
