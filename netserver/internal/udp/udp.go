// Package udp is the host's socket. It answers each peer from the address at which
// that peer called, never waits to send, and allocates nothing for a datagram.
//
// Linux reads and writes many datagrams to a call, and other systems one. The build
// tag onedatagram builds that second way on Linux too, to test and measure it.
//
// One goroutine calls Read, Poll, Served and KeepThread. Queue and Flush may run beside it, but
// not beside each other.
package udp

import (
	"net"
	"net/netip"
	"time"
)

// Datagram is one that has arrived. Its bytes last until the next Read or Poll.
type Datagram struct {
	From  netip.AddrPort
	Bytes []byte
}

// Socket is a bound UDP socket.
type Socket struct {
	// Addr is where it is bound.
	Addr netip.AddrPort

	wire    *wire
	is6     bool     // its family, which may carry IPv4 too
	callers *callers // nil if it has only one address

	in         [batchSize]message
	arrived    [batchSize]Datagram
	drained    bool // the last read took all that there was
	pace       pace
	keepThread bool

	out     [batchSize]message
	queued  int
	backlog backlog
}

// Adopt takes a socket over, and closes it on an error.
func Adopt(conn *net.UDPConn) (*Socket, error) {
	local, _ := conn.LocalAddr().(*net.UDPAddr)
	bound := local.AddrPort()
	s := &Socket{Addr: netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())}
	s.is6 = s.Addr.Addr().Is6()
	var err error
	if s.wire, err = newWire(conn, &s.in, &s.out); err != nil {
		return nil, err
	}
	if s.Addr.Addr().IsUnspecified() && askForLocalAddrs(s.wire.fd, s.is6) {
		s.callers = newCallers()
	}
	s.backlog.size = sendBufferSize(s.wire.fd)
	return s, nil
}

// Read waits for datagrams. It returns none after Interrupt, or at the deadline
// if that is not zero, and sometimes earlier.
func (s *Socket) Read(deadline time.Time) []Datagram {
	now := time.Now()
	switch until, busy := s.pace.gatherUntil(now); {
	case !s.drained:
	case !busy:
		return s.unpack(s.wire.await(now, deadline))
	case now.Before(until):
		s.wire.pause(now, until, s.keepThread)
	}
	return s.Poll()
}

// Poll returns the datagrams that have arrived, without waiting.
func (s *Socket) Poll() []Datagram { return s.unpack(s.wire.receive()) }

func (s *Socket) unpack(count int) []Datagram {
	s.drained, s.pace.readAt = count < batchSize, time.Now()
	for i := range count {
		m := &s.in[i]
		s.arrived[i] = Datagram{m.peer.get(), m.buffer[:m.size]}
		if s.callers != nil {
			s.callers.note(s.arrived[i].From, m.control.get())
		}
	}
	return s.arrived[:count]
}

// Served says how many datagrams of the last read were of use. While many are, Read
// gathers them. The rest do not count, so that a flood cannot make players wait for that.
func (s *Socket) Served(count int) { s.pace.count(count) }

// KeepThread says that the reader has a thread to itself, which need not be handed back to Go while it gathers.
func (s *Socket) KeepThread() { s.keepThread = true }

// Interrupt ends the waiting of this Read and all later ones.
func (s *Socket) Interrupt() { s.wire.interrupt() }

// Close must follow the last use.
func (s *Socket) Close() error { return s.wire.close() }
