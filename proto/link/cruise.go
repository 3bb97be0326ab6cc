package link

import "time"

const (
	// cruiseSamples is the fewest round trips in a round of a cruise.
	cruiseSamples = 4
	// A cruise is gauged again after firstRegauge, and then three times as late each time, up to lastRegauge.
	firstRegauge = 3 * time.Second
	lastRegauge  = 27 * time.Second

	// cruiseDelay is the queue that a cruise aims for, so that the path does not stand idle.
	cruiseDelay = 8 * time.Millisecond
	// stubbornRounds is how many rounds in a row may be targetDelay over that.
	stubbornRounds = 3
	// calmRounds is how many rounds with no queue it takes to try a higher rate.
	calmRounds = 3
	// outgrown is how much faster than when it was gauged a path must be to be ramped again.
	outgrown = 1.5
)

// cruise holds a stream at the path's rate.
type cruise struct {
	reference time.Duration // the mean round trip that was gauged
	gauged    float64       // the capacity at that time
	until     instant
	lasts     time.Duration
	doubted   time.Duration // the round trip that ended the ramp, until it has been gauged

	calm, queued int // rounds in a row with no queue, and with too long a one
}

// setRate also sets the window, which only bounds the queue if the path slows down at once.
func (p *pacer) setRate(rate float64, rtt time.Duration) {
	p.rate = max(minRate, min(rate, p.mostRate()))
	p.window = bytesIn(rtt+2*targetDelay, p.rate) + firstWindow
}

// startCruise takes the mean round trip of a stream that did not queue.
func (p *pacer) startCruise(now instant, reference time.Duration) {
	// No datagram can cross the path in less time than its own bits take.
	crossing := max(reference-p.floor, 0) + p.jitter + timerSlack
	p.capacity = max(p.capacity, min(2*p.capacity, MaxDatagram/crossing.Seconds()))
	lasts := min(max(firstRegauge, 3*p.cruise.lasts), lastRegauge)
	p.cruise = cruise{reference: reference, gauged: p.capacity, until: now + lasts, lasts: lasts}
	p.phase, p.round, p.rerouted = cruising, nextRound(), false
	p.setRate(p.capacity, reference+p.jitter)
}

func (p *pacer) cruiseOn(t trip) {
	c, r := &p.cruise, &p.round
	if r.add(t); !r.complete(cruiseSamples, p.floor) {
		return
	}
	aim := cruiseDelay + p.jitter/8
	over := r.mean() - c.reference - aim
	p.follow(over < -aim/2)
	if c.queued++; over < targetDelay+p.jitter/8 {
		c.queued = 0
	}
	switch {
	case over.Abs() > 2*targetDelay+p.jitter || c.queued >= stubbornRounds || t.now > c.until && c.calm < calmRounds:
		p.startGauge()
	case p.capacity > c.gauged*outgrown && p.overrun.ceiling == maxWindow: // trains would overrun a short queue
		p.startRamp()
	default:
		horizon := 2 * (r.span() + p.floor)
		p.setRate(p.capacity*(1-max(over, -targetDelay).Seconds()/horizon.Seconds()), c.reference+p.jitter)
		*r = r.following()
	}
}

// follow moves the capacity towards what a round delivered, and ever faster beyond it while nothing queues.
func (p *pacer) follow(calm bool) {
	c, r := &p.cruise, &p.round
	if delivered := r.delivered(); !calm && !r.starved || delivered > p.capacity {
		p.capacity += (delivered - p.capacity) / 4
	}
	if c.calm += min(3, r.samples/cruiseSamples); !calm || r.starved {
		c.calm = 0
	}
	if c.calm >= calmRounds {
		// A round of few samples may have been calm by chance, and the path shows a step only a round later.
		doublings := min(c.calm-calmRounds, 1+r.samples/cruiseSamples, 4)
		p.capacity = min(p.capacity*(1+float64(int(1)<<doublings)/64), p.mostRate())
	}
}
