package link

import "time"

// longerRoute is more than a datagram takes to cross any but the slowest path.
const longerRoute = 60 * time.Millisecond

// isRerouted reports whether a round that began on an empty path has come back far later than
// the floor, as when a VPN falls back to its relay. A very slow path looks the same, and
// would do so at every gauge, so this is believed only once between two cruises.
func (p *pacer) isRerouted(t trip) bool {
	if !p.round.alone || t.number < p.round.from {
		return false
	}
	p.round.alone = false
	return p.tripCount == 0 || !p.rerouted && t.rtt > p.floor+p.jitter+longerRoute
}

// reroute starts from one round trip. Any rate that was measured against the old floor was too low.
func (p *pacer) reroute(t trip) {
	p.restartFloor(t.rtt)
	p.stall, p.rerouted = stall{previous: t.rtt}, true
	if p.phase == ramping {
		p.rampOn(t)
	} else {
		p.startRamp()
	}
}
