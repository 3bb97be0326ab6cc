package link

import (
	"encoding/binary"
	"time"
)

const (
	// An offer has waited once it is repeated after leastWait, which is just under offerEvery.
	leastWait = 200 * time.Millisecond
	// seatHeld keeps an offer's seat through one lost repeat.
	seatHeld = 600 * time.Millisecond
	// portRest is how long a port has no seat after its offer was taken on.
	portRest = 5 * time.Second
	// seats leaves most free, even while 10,000 ports a second ask for one.
	seats = 1 << 14
)

// patientCallers picks the clients out of a flood from their own address. A client
// repeats one offer from one port and needs one answer. So each port has one seat,
// however much it sends. Ports whose hashes are equal take turns.
type patientCallers struct{ seats *[seats]seat }

type seat struct {
	token token
	since instant
}

func (p *patientCallers) seatOf(name handshakeName) *seat {
	if p.seats == nil {
		p.seats = new([seats]seat)
	}
	ip := name.from.Addr().As16()
	// Multiplying by 2⁶⁴ over the golden ratio spreads neighbouring values over the high bits.
	const spread = 0x9E3779B97F4A7C15
	hash := binary.BigEndian.Uint64(ip[:]) * spread
	hash = (hash ^ binary.BigEndian.Uint64(ip[8:])) * spread
	hash = (hash ^ uint64(name.from.Port())) * spread
	return &p.seats[hash>>50%seats]
}

// hasWaited reports whether the same offer came a while ago. If not, it tries to seat it.
func (p *patientCallers) hasWaited(now instant, name handshakeName) bool {
	s := p.seatOf(name)
	if s.token == name.token && s.since != 0 {
		return now >= s.since+leastWait
	}
	if now >= s.since+seatHeld {
		*s = seat{name.token, now}
	}
	return false
}

func (p *patientCallers) served(now instant, name handshakeName) {
	p.seatOf(name).since = now + portRest - seatHeld
}
