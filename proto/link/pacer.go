package link

import "time"

const (
	// firstWindow may always be in flight, so that a lost datagram shows as a gap.
	firstWindow = 2 * MaxDatagram
	// localWindow is the window's limit on a path with no delay to speak of.
	// It fits a default socket buffer, whose overflow no delay would announce.
	localWindow = 64 << 10
	// maxWindow and maxRate, in bytes a second, limit it on longer paths.
	maxWindow = 1 << 20
	maxRate   = 16 << 20
	// minRate, and a datagram in each maxSpacing, keep a transfer going whatever else is sent.
	minRate    = 4 << 10
	maxSpacing = 250 * time.Millisecond
	// catchUp is how much of its sleep a driver that woke late may make up for.
	catchUp = 5 * time.Millisecond

	// targetDelay is the queueing that the paced lane may cause for long: below a frame at 30 Hz.
	targetDelay = 25 * time.Millisecond
	// After a rest of restAfter the path may be another, and is ramped from at most resumeWindow.
	restAfter    = 5 * time.Second
	resumeWindow = 8 * MaxDatagram
)

// phase is what the pacer is finding out.
type phase uint8

const (
	ramping  phase = iota // the path's rate, by a window that grows with each ack
	gauging               // the round trip of a stream that is just too slow to queue
	cruising              // changes in the rate, by a round trip longer or shorter than that
)

// pacer runs the paced lane. It never takes the quickest round trip for the
// path's own, since jitter would then look like a queue that no slowing down removes.
type pacer struct {
	phase    phase
	inFlight int
	window   int // what may be in flight
	// Rates are in bytes a second, and count both lanes.
	rate, capacity float64
	paceAt         instant // when the lane may next send
	lastAt         instant // when it last did
	arrivedAt      instant // when one of its datagrams was last acknowledged, or the transfer began
	held           bool    // it has more to send than it may
	rerouted       bool    // the floor has been started afresh since the last cruise
	// While gated, the lane waits until no more than gate is in flight.
	gated bool
	gate  int

	baseline
	round   round
	ramp    ramp
	cruise  cruise
	overrun overrun
	stall   stall
}

func newPacer() pacer { return pacer{window: firstWindow, overrun: overrun{ceiling: maxWindow}} }

func (p *pacer) hasRoom() bool { return p.inFlight+MaxDatagram <= p.limit() && !p.gated }

func (p *pacer) limit() int { return max(firstWindow, min(p.window, p.ceiling())) }

func (p *pacer) ceiling() int {
	return min(max(localWindow, bytesIn(p.floor, maxRate)), p.overrun.ceiling)
}

// hold says whether the lane still has work when it has sent all that it may.
func (p *pacer) hold(held bool) {
	p.held = held
	p.round.starved = p.round.starved || !held
}

// sent charges a datagram of either lane to the pace, so that a transfer makes way for the game.
func (p *pacer) sent(number uint64, sent *sentDatagram) {
	if sent.lane == paced {
		if p.inFlight == 0 && !p.held {
			p.begin(sent.at)
		}
		if number < p.round.from {
			p.round.from, p.round.alone = number, sent.alone
		}
		p.lastAt, p.inFlight = sent.at, p.inFlight+int(sent.size)
	} else if !p.held || p.phase == ramping || p.paceAt > p.lastAt+maxSpacing {
		return
	}
	if p.phase == ramping {
		p.rate = p.rampRate()
	}
	p.paceAt = max(p.paceAt, sent.at-catchUp) + timeFor(int(sent.size)+ipOverhead, p.rate)
}

// begin starts a transfer, from what the last one found.
func (p *pacer) begin(now instant) {
	if p.arrivedAt = now; now-p.lastAt > restAfter {
		p.startRamp()
		p.window, p.capacity = min(p.window, resumeWindow), 0
	}
	if p.round, p.rerouted = nextRound(), false; p.phase == ramping {
		p.ramp = ramp{}
		p.refreshFloor()
	}
}

// afterOutage starts over: the losses said nothing of the path's rate, which may now be another.
func (p *pacer) afterOutage(now instant) {
	p.overrun, p.capacity = overrun{ceiling: maxWindow, cutAt: now}, 0
	p.startRamp()
	p.window = firstWindow
}

// settled takes a paced datagram out of flight.
func (p *pacer) settled(now instant, sent *sentDatagram) {
	p.inFlight -= int(sent.size)
	p.gated = p.gated && p.inFlight > p.gate
	if sent.fate == arrived {
		if now-p.arrivedAt > QuietAfter+p.flightTime() {
			p.afterOutage(now)
		}
		p.arrivedAt = now
	}
	flight := p.limit()
	if p.phase != ramping {
		flight = bytesIn(p.flightTime(), p.rate)
	}
	if p.overrun.settled(now, sent, flight) {
		p.capacity = p.mostRate()
		p.startGauge()
	}
	if p.phase == ramping && sent.fate == arrived {
		p.grow(sent)
	}
}

func (p *pacer) measured(t trip) {
	switch {
	case t.lane != paced:
		if t.alone {
			p.addTrip(t.rtt)
		}
	case p.isRerouted(t):
		p.reroute(t)
	case p.stall.spoils(t, p.jitter):
		p.round = round{from: max(p.round.from, p.stall.before)}
	case p.phase == ramping:
		p.rampOn(t)
	case p.phase == gauging:
		p.gaugeOn(t)
	default:
		p.cruiseOn(t)
	}
}

func (p *pacer) mostRate() float64 { return float64(p.ceiling()) / p.flightTime().Seconds() }

// waitFor stops the lane until no more than so many bytes are in flight.
func (p *pacer) waitFor(inFlight int) { p.gate, p.gated = inFlight, p.inFlight > inFlight }

func timeFor(bytes int, rate float64) time.Duration {
	return time.Duration(float64(bytes) / rate * float64(time.Second))
}

func bytesIn(span time.Duration, rate float64) int { return int(rate * span.Seconds()) }
