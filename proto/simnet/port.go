package simnet

import (
	"fmt"
	"net/netip"
	"time"
)

// Node is a state machine behind a port, such as a link.Server or link.Client.
type Node interface {
	// Receive takes a datagram, whose bytes are valid only during the call.
	Receive(now time.Time, from netip.AddrPort, datagram []byte)
	// Flush does what is due and returns when to call it again; zero for never.
	Flush(now time.Time) (next time.Time)
}

// Port is a simulated UDP socket.
type Port struct {
	net     *Network
	addr    netip.AddrPort
	node    Node
	closed  bool
	waking  bool // a Flush is scheduled, at flushAt
	flushAt time.Duration
}

// Listen opens a port. It panics if addr is taken, which is a mistake in a test.
func (n *Network) Listen(addr netip.AddrPort) *Port {
	p := &Port{net: n}
	p.bind(addr)
	return p
}

// Attach puts a node behind the port, in place of any other, and wakes it.
// Datagrams that arrive at a port with no node vanish.
func (p *Port) Attach(node Node) {
	p.node = node
	p.Wake()
}

// Addr returns the port's present address.
func (p *Port) Addr() netip.AddrPort { return p.addr }

// Move gives the port another address without telling its node, as a router or
// a VPN does. Datagrams on their way to the old address vanish.
func (p *Port) Move(addr netip.AddrPort) {
	if !p.closed {
		delete(p.net.ports, p.addr)
		p.bind(addr)
	}
}

// Close frees the address and stops driving the node, as a crash would.
func (p *Port) Close() {
	if !p.closed {
		delete(p.net.ports, p.addr)
		p.closed, p.node = true, nil
	}
}

// WriteTo sends a copy of the datagram.
func (p *Port) WriteTo(datagram []byte, to netip.AddrPort) {
	if !p.closed {
		p.net.Send(p.addr, to, datagram)
	}
}

// Wake has the node flushed at the present instant, once the network runs.
func (p *Port) Wake() { p.wakeAt(p.net.now) }

func (p *Port) bind(addr netip.AddrPort) {
	if p.net.ports[addr] != nil {
		panic(fmt.Sprintf("simnet: %v is in use", addr))
	}
	p.addr, p.net.ports[addr] = addr, p
}

func (p *Port) wakeAt(at time.Duration) {
	if !p.waking || at < p.flushAt {
		p.waking, p.flushAt = true, at
		p.net.events.push(event{at: at, flush: p})
	}
}

// flush runs the Flush that was scheduled for at, unless another replaced it.
func (p *Port) flush(at time.Duration) {
	if !p.waking || at != p.flushAt {
		return
	}
	p.waking = false
	if p.node == nil {
		return
	}
	if next := p.node.Flush(p.net.Now()); !next.IsZero() {
		// Time always advances, so a node that keeps asking for now cannot hang Run.
		p.wakeAt(max(next.Sub(p.net.start), p.net.now+time.Microsecond))
	}
}
