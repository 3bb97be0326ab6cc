package link

import "time"

const (
	// assumedRTT stands in until the first measurement.
	assumedRTT = 100 * time.Millisecond
	// timerSlack allows for a peer or a timer that wakes a little late.
	timerSlack = 2 * time.Millisecond
	// maxPatience bounds the wait for a datagram that has been overtaken.
	maxPatience = 150 * time.Millisecond
	// maxBackoff stops the wait between probes from growing past the time in
	// which a player would notice that an outage has ended.
	maxBackoff = 250 * time.Millisecond
)

// roundTrip smooths the measured round trip, with the weights of RFC 6298.
type roundTrip struct {
	smoothed, variation, latest time.Duration
	patience                    time.Duration // with reordering, learnt from the datagrams that were overtaken
	measured                    bool
}

func newRoundTrip() roundTrip { return roundTrip{smoothed: assumedRTT, variation: assumedRTT / 4} }

func (r *roundTrip) add(sample time.Duration) {
	// A process that stalls for seconds says nothing about the path, and must
	// not put off the next resend by as long.
	sample = min(sample, 4*r.smoothed+maxBackoff)
	r.latest = sample
	r.patience -= r.patience / 256
	if !r.measured {
		r.smoothed, r.variation, r.measured = sample, sample/2, true
		return
	}
	r.variation += ((r.smoothed - sample).Abs() - r.variation) / 4
	r.smoothed += (sample - r.smoothed) / 8
}

// overtakenAfter is the age at which a datagram counts as lost once a later
// one has been acknowledged.
func (r *roundTrip) overtakenAfter() time.Duration {
	return max(max(r.smoothed, r.latest)+max(r.smoothed/8, 2*r.variation, timerSlack), r.smoothed+r.patience)
}

// wasOvertaken takes the round trip of a datagram that arrived behind a later one.
func (r *roundTrip) wasOvertaken(rtt time.Duration) {
	r.patience = max(r.patience, min((rtt-r.smoothed)*5/4, maxPatience))
}

// timeout is how long to wait for any ack, after so many waits in vain.
func (r *roundTrip) timeout(timeouts int) time.Duration {
	wait := r.smoothed + max(4*r.variation, timerSlack) + maxAckDelay
	return max(wait, min(wait<<min(timeouts, 3), maxBackoff))
}
