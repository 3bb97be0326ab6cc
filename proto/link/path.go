package link

import (
	"io"
	"net/netip"
	"time"
)

// challengeEvery spaces the challenges to an address that keeps sending.
const challengeEvery = 100 * time.Millisecond

// challenge is a random value that only a receiver at the address can echo.
type challenge [8]byte

// candidate is an address that a client has sent from, but has not yet shown
// that it can receive at. Until it does, everything else goes to the old one.
// At a client it is where the server now sends from, and has only an addr.
type candidate struct {
	addr   netip.AddrPort
	value  challenge
	credit int // bytes received from addr, less those sent to it
	due    bool
	sentAt instant
}

// response is the echo that a client owes.
type response struct {
	value challenge
	owed  bool
}

// noteSource has a client keep the address of the server's newest datagram, if that is not the link's.
// Anyone on the path can forge it, so it is only somewhere to offer a handshake.
func (c *Conn) noteSource(a *arrival) {
	if a.number != c.replay.largest {
		return
	}
	if c.candidate.addr = a.from; a.from == c.addr {
		c.candidate.addr = netip.AddrPort{}
	}
}

// heardElsewhere notes an authentic datagram from an address not the link's.
func (c *Conn) heardElsewhere(a *arrival) {
	if a.from != c.candidate.addr {
		if a.number != c.replay.largest {
			return // a straggler from an address that the client has left
		}
		next := candidate{addr: a.from}
		if _, err := io.ReadFull(c.end.rand, c.end.random[:]); err != nil {
			return
		}
		next.value = c.end.random
		c.candidate = next
	}
	c.candidate.credit += a.size
	c.candidate.due = c.end.now >= c.candidate.sentAt+challengeEvery
}

// sendChallenge challenges the candidate, if it has sent enough to pay for that.
func (c *Conn) sendChallenge() {
	if !c.candidate.due {
		return
	}
	c.candidate.due = false
	d := c.startDatagram()
	d.add(kindChallenge, nil, c.candidate.value[:])
	if size := len(d.bytes) + tagSize; size <= c.candidate.credit {
		c.candidate.credit -= size
		c.candidate.sentAt = c.end.now
		c.finishDatagram(d, urgent, c.candidate.addr)
	}
}

func (c *Conn) receivePathFrame(from netip.AddrPort, kind byte, body []byte) {
	switch {
	case len(body) != len(challenge{}):
		c.violate()
	case kind == kindChallenge:
		c.response = response{value: challenge(body), owed: true}
	case c.end.isServer && from == c.candidate.addr && challenge(body) == c.candidate.value:
		c.moveTo(from)
	}
}

// moveTo continues the link at a proven address, without waiting for a timeout.
func (c *Conn) moveTo(addr netip.AddrPort) {
	if addr != c.addr {
		c.addr, c.candidate = addr, candidate{}
		c.congestion.forgetPath()
		c.end.counters.Migrations++
	}
	c.timeouts, c.pingWanted = 0, true
	c.end.wake(c)
}
