//go:build !linux

package udp

import (
	"net"
	"net/netip"
	"sync/atomic"
	"time"
)

// Socket takes one call for each datagram.
type Socket struct {
	// Addr is where it is bound.
	Addr netip.AddrPort

	conn        *net.UDPConn
	deadline    time.Time
	interrupted atomic.Bool
	buffer      [bufferSize]byte
	arrived     [1]Datagram
}

// Adopt takes a socket over.
func Adopt(conn *net.UDPConn) (*Socket, error) {
	return &Socket{Addr: localAddr(conn), conn: conn}, nil
}

// Read waits for datagrams. It returns none after Interrupt, or at the deadline
// if that is not zero, and sometimes earlier.
func (s *Socket) Read(deadline time.Time) []Datagram {
	// Only ever moved closer: waking early is cheaper than a change for each datagram.
	if !deadline.IsZero() && (s.deadline.IsZero() || deadline.Before(s.deadline)) {
		s.setDeadline(deadline)
	}
	if s.interrupted.Load() {
		return nil
	}
	n, from, err := s.conn.ReadFromUDPAddrPort(s.buffer[:])
	if err != nil { // the deadline, or one datagram, such as a long one on Windows
		s.setDeadline(time.Time{})
		return nil
	}
	s.arrived[0] = Datagram{unmap(from), s.buffer[:n]}
	return s.arrived[:]
}

func (s *Socket) setDeadline(deadline time.Time) {
	s.deadline = deadline
	_ = s.conn.SetReadDeadline(deadline)
}

// Interrupt ends the waiting of this Read and all later ones.
func (s *Socket) Interrupt() {
	s.interrupted.Store(true)
	_ = s.conn.SetReadDeadline(time.Now())
}

// Queue sends a datagram, by the next Flush. A failed write is a lost datagram.
func (s *Socket) Queue(datagram []byte, to netip.AddrPort) {
	_, _ = s.conn.WriteToUDPAddrPort(datagram, to)
}

// Flush sends what is queued.
func (s *Socket) Flush() {}

// Close must follow the last use.
func (s *Socket) Close() error { return s.conn.Close() }
