package link

import "time"

const (
	// trainTime is how long a window takes to leave.
	trainTime = 15 * time.Millisecond
	// trainRisk is the queue that the next train may make if the path is no faster than it has proved.
	trainRisk = 60 * time.Millisecond
	// trainGrowth is the most by which one train is longer than the one before.
	trainGrowth = 3
	// longTrain is enough datagrams for one of them to meet the worst of the jitter.
	longTrain = 6 * MaxDatagram
	// stuntedTrains ends a ramp that has stopped growing.
	stuntedTrains = 2
)

// ramp finds a path's rate. Each window leaves as a train, in a small part of a
// round trip. The time that the train takes to arrive proves a rate long before
// the window fills the path, so the queue stays short however long the round trip.
type ramp struct {
	trainEnd uint64        // the first datagram of the next train
	earned   int           // the window that this train's acks allow
	arrived  int           // bytes of it; a short queue may have dropped the rest
	delay    time.Duration // of its latest datagram, beyond the floor
	proven   float64       // the rate that it has shown so far

	window  int     // when it left
	stunted int     // trains in a row that were hardly longer than the one before
	best    float64 // the highest rate that an earlier train showed, less what may have been a burst allowance
}

// startRamp begins, on an empty path, with a train that the known capacity carries within the risk.
func (p *pacer) startRamp() {
	if p.phase != ramping {
		p.phase, p.window = ramping, max(firstWindow, bytesIn(trainRisk, p.capacity))
	}
	p.round, p.ramp = nextRound(), ramp{}
	p.waitFor(0)
}

func (p *pacer) rampRate() float64 {
	half := max(p.floor/2, time.Microsecond)
	return min(float64(p.limit())/min(half, trainTime).Seconds(), float64(p.ceiling())/half.Seconds())
}

// endsRamp returns the delay beyond the floor that shows a queue.
func (p *pacer) endsRamp() time.Duration { return trainRisk*3/4 + p.jitter }

// grow takes a datagram that has arrived.
func (p *pacer) grow(sent *sentDatagram) {
	r, train := &p.ramp, &p.round
	if train.samples == 0 {
		return
	}
	if r.arrived += int(sent.size); !p.held {
		return
	}
	r.earned += (trainGrowth - 1) * int(sent.size)
	sending := max(0, sent.at-train.firstSentAt)
	// Where datagrams keep their order, a long train is as slow as the slowest in it.
	excused := p.jitter * time.Duration(min(r.arrived, longTrain)) / longTrain
	took := max(sending+r.delay-excused, trainTime)
	safe := bytesIn(trainRisk+sending, float64(r.arrived)/took.Seconds())
	p.window = max(p.window, min(r.earned, safe, p.ceiling()))
}

func (p *pacer) rampOn(t trip) {
	r, train := &p.ramp, &p.round
	if t.number < train.from {
		return
	}
	if t.number >= r.trainEnd {
		p.nextTrain(t)
	}
	train.add(t)
	p.jitter = max(p.jitter, min(train.fall/2, maxJitter))
	queued := min(r.delay, t.rtt-p.floor) > p.endsRamp()
	r.delay = t.rtt - p.floor
	took := max(trainTime, train.lastAt-train.firstSentAt-p.floor)
	r.proven = float64(train.bytes()+MaxDatagram) / took.Seconds()
	if queued || r.stunted >= stuntedTrains {
		spaced := float64(train.bytes()) / max(train.span()+p.jitter/2, took/2).Seconds()
		p.capacity = max(r.proven, spaced, r.best, minRate)
		p.startGauge()
		p.cruise.doubted = t.rtt
	}
}

// nextTrain takes the first round trip of a train. The train after it waits
// until half of this one has arrived, or jitter would stretch each more than the last.
func (p *pacer) nextTrain(t trip) {
	r := &p.ramp
	if rate := max(r.proven, p.capacity); rate > 0 && t.now-p.round.lastAt > 2*timeFor(MaxDatagram, rate)+p.jitter/2 {
		p.unqueued(t, rate) // it has not caught up with the train before
	}
	next := ramp{trainEnd: t.next, earned: p.window, window: p.window, best: r.best}
	if p.round.samples > 0 {
		next.best = max(r.best, min(r.proven, float64(r.window)/(trainRisk+p.jitter).Seconds()))
	}
	if p.window < min(r.window*9/8, p.ceiling()) && !p.round.starved {
		next.stunted = r.stunted + 1
	}
	p.round, *r = round{from: max(p.round.from, r.trainEnd)}, next
	p.waitFor(p.inFlight / 2)
}
