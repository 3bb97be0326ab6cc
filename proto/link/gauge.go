package link

const (
	// gaugeShare is the part of the path's rate at which its round trip is gauged.
	gaugeShare = 0.8
	// gaugeSamples is enough round trips for their mean to be mostly free of jitter.
	gaugeSamples = 8
)

// startGauge lets the queue drain, and then sends too slowly to make another.
func (p *pacer) startGauge() {
	if p.phase == ramping {
		p.cruise, p.ramp = cruise{}, ramp{}
	}
	rtt := p.flightTime()
	if p.round.samples > 0 {
		rtt = max(rtt, p.round.mean()) // the delay may be the path's own
	}
	p.phase, p.round = gauging, nextRound()
	p.waitFor(0)
	p.setRate(p.capacity*gaugeShare, rtt)
}

func (p *pacer) gaugeOn(t trip) {
	r := &p.round
	if t.number >= r.from && r.samples < gaugeSamples/2 {
		p.unqueued(t, p.capacity)
	}
	if r.add(t); !r.complete(gaugeSamples, p.floor) {
		return
	}
	p.gauged(r, p.capacity)
	late, doubted := r.span()-timeFor(r.bytes(), p.rate), p.cruise.doubted
	switch {
	case late > r.span()/8+p.jitter && !r.starved: // the path is slower than it seemed
		p.capacity = r.delivered()
		p.startGauge()
	case r.mean() > p.floor+p.jitter+timeFor(MaxDatagram, p.capacity)+targetDelay/2:
		p.capacity *= gaugeShare // a short queue is full, or the floor has yet to follow a new route
		p.startGauge()
	case doubted != 0 && doubted < p.floor+p.endsRamp(): // what ended the ramp was the path's own delay
		p.startRamp()
	default:
		p.startCruise(t.now, r.mean())
	}
}
