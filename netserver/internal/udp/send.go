package udp

import (
	"net/netip"
)

// Queue sends a datagram, by the next Flush. A failed write is a lost datagram.
func (s *Socket) Queue(datagram []byte, to netip.AddrPort) {
	if s.backlog.hasRoom(len(datagram)) {
		s.add(datagram, to)
		return
	}
	s.Flush()
	s.backlog.measured(unsent(s.wire.fd))
	switch {
	case s.backlog.hasRoom(len(datagram)):
		s.add(datagram, to)
	case s.backlog.admits(to.Addr()):
		s.add(datagram, to)
		s.Flush()
		s.backlog.sent(to.Addr(), unsent(s.wire.fd))
	}
}

func (s *Socket) add(datagram []byte, to netip.AddrPort) {
	m := &s.out[s.queued]
	if !m.peer.set(s.is6, to) {
		return
	}
	if m.size = copy(m.buffer[:], datagram); s.callers != nil {
		m.control.set(s.callers.lookUp(to))
	}
	if s.queued++; s.queued == batchSize {
		s.Flush()
	}
}

// Flush sends what is queued. What the system has no room for is lost.
func (s *Socket) Flush() {
	for sent := 0; sent < s.queued; {
		count, errno := s.wire.send(sent, s.queued)
		// An error is about the first datagram alone. The address that its peer called may
		// have gone, or have been a broadcast address, and then the system is left to choose.
		if m := &s.out[sent]; errno != 0 && !isFull(errno) && m.control.size > 0 {
			s.callers.forget(m.peer.get())
			m.control.size = 0
			continue
		}
		sent += max(count, 1)
	}
	s.queued = 0
}
