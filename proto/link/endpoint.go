package link

import (
	"crypto/ecdh"
	"io"
	"net/netip"
)

// Counters are an endpoint's totals since it was made.
type Counters struct {
	// Datagrams dropped, by cause.
	Malformed   uint64 // empty, cut off, oversized, or of a type not meant for this end
	UnknownLink uint64 // for no link or handshake that this end holds
	Forged      uint64 // failed authentication
	Replayed    uint64 // seen before, or too old to tell
	RateLimited uint64 // offers beyond the handshake rate
	Refused     uint64 // a server had no room for the link, or a client's Verify said no

	NoRoom        uint64 // pieces turned away by the bound on an untrusted link
	UnknownFrames uint64 // frames skipped because their kind is from a later build
	Violations    uint64 // links closed because the peer broke the protocol
	Evicted       uint64 // untrusted links closed to make room

	Offers     uint64 // handshakes begun
	Handshakes uint64 // links opened
	Migrations uint64 // changes of a link's address
}

// endpoint is what a client and a server have in common: links and their timers.
type endpoint struct {
	clock
	isServer bool
	identity Identity
	static   *ecdh.PrivateKey // of identity, from the first handshake on
	rand     io.Reader
	carrier  Carrier
	handler  Handler
	counters Counters

	links     map[linkID]*Conn
	timers    timerHeap // every link, by deadline
	awake     []*Conn   // links with work for the next Flush
	strangers strangers

	busy   bool // inside Receive, Flush or Close, and so perhaps inside a callback
	closed bool

	// Scratch space that all links share, so that a datagram allocates nothing.
	blocks   blockPool
	spares   spares
	draft    draft
	outgoing [MaxDatagram]byte
	incoming [MaxDatagram]byte
	ackBody  [MaxDatagram]byte
	ranges   [maxAckRanges]numberRange
	random   challenge
}

// add opens a link. It pings at once, which tells the peer that it is open.
func (e *endpoint) add(c *Conn) {
	if e.links == nil {
		e.links = make(map[linkID]*Conn)
	}
	e.links[c.id] = c
	e.timers.add(c)
	if !c.trusted {
		e.strangers.add(c)
	}
	e.counters.Handshakes++
	e.wake(c)
	e.handler.Opened(e.wall, c)
}

func (e *endpoint) remove(c *Conn) {
	delete(e.links, c.id)
	e.timers.remove(c)
	if !c.trusted {
		e.strangers.remove(c)
	}
}

func (e *endpoint) wake(c *Conn) {
	if !c.awake && c.state != ended {
		c.awake = true
		e.awake = append(e.awake, c)
	}
}

// plausible checks a datagram's size, and counts it if it fails.
func (e *endpoint) plausible(datagram []byte) bool {
	if len(datagram) == 0 || len(datagram) > MaxDatagram {
		e.counters.Malformed++
		return false
	}
	return true
}

func (e *endpoint) receiveSealed(from netip.AddrPort, datagram []byte) {
	h, ok := parseHeader(datagram)
	if !ok {
		e.counters.Malformed++
		return
	}
	c := e.links[h.id]
	if c != nil && c.isGone() {
		// After a sleep, what waited in the socket must not revive the link.
		c.stop(TimedOut)
	}
	if c == nil || c.state >= ending {
		e.counters.UnknownLink++
		return
	}
	if a, ok := c.unseal(from, h, datagram); ok {
		c.receive(&a)
	}
}

// flush serves the links that have work or a timer due, and no others.
func (e *endpoint) flush() {
	for e.nextDeadline() <= e.now {
		c := e.timers[0].conn
		e.wake(c)
		e.timers.set(c, never)
	}
	// A Closed callback may wake more links, so the list can grow meanwhile.
	for i := 0; i < len(e.awake); i++ {
		c := e.awake[i]
		e.awake[i], c.awake = nil, false
		if c.state == ended {
			continue
		}
		if deadline := c.service(); c.state != ended {
			e.timers.set(c, deadline)
		}
	}
	e.awake = e.awake[:0]
}

func (e *endpoint) nextDeadline() instant {
	if len(e.timers) == 0 {
		return never
	}
	return e.timers[0].at
}

// closeLinks sends what the limits allow on every link, and ends them all.
func (e *endpoint) closeLinks() {
	for len(e.timers) > 0 {
		c := e.timers[len(e.timers)-1].conn
		if c.state < ending {
			c.transmit()
		}
		c.finish(ClosedHere)
	}
	e.awake = nil
}
