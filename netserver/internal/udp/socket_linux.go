package udp

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A socket is busy when busyCount datagrams come within busyWithin. Waking for
	// each would then cost more than serving it, so they are gathered for gatherFor.
	busyCount  = 128
	busyWithin = 50 * time.Millisecond
	gatherFor  = time.Millisecond
	// sendPatience is how long a full send buffer may hold the host up.
	sendPatience = 2 * time.Millisecond
)

// Socket is kept out of Go's poller; waiter says why.
type Socket struct {
	// Addr is where it is bound.
	Addr netip.AddrPort

	fd, family int
	waiter     *waiter

	in        *batch
	arrived   [batchSize]Datagram
	drained   bool // the last read took all that there was
	readAt    time.Time
	counted   int
	countFrom time.Time
	busyUntil time.Time

	out    *batch
	queued int
}

// Adopt takes a socket over, and closes conn.
func Adopt(conn *net.UDPConn) (*Socket, error) {
	defer func() { _ = conn.Close() }()
	s := &Socket{Addr: localAddr(conn), in: newBatch(), out: newBatch()}
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	if failure := raw.Control(func(fd uintptr) { s.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }); failure != nil || err != nil {
		return nil, errors.Join(failure, err)
	}
	if s.family, err = unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_DOMAIN); err == nil {
		s.waiter, err = newWaiter(s.fd)
	}
	if err != nil {
		return nil, errors.Join(err, unix.Close(s.fd))
	}
	return s, nil
}

// Read waits for datagrams. It returns none after Interrupt, or at the deadline
// if that is not zero, and sometimes earlier.
func (s *Socket) Read(deadline time.Time) []Datagram {
	switch now := time.Now(); {
	case !s.drained:
	case now.Before(s.busyUntil):
		if until := s.readAt.Add(gatherFor); now.Before(until) {
			s.waiter.wait(now, until, false)
		}
	default:
		s.waiter.wait(now, deadline, true)
	}
	count, _ := s.in.call(unix.SYS_RECVMMSG, s.fd, 0, batchSize)
	for i := range count {
		header := &s.in.headers[i]
		s.arrived[i], header.Namelen = Datagram{s.in.addrs[i].get(), s.in.buffers[i][:header.length]}, unix.SizeofSockaddrInet6
	}
	s.drained, s.readAt = count < batchSize, time.Now()
	if s.counted += count; s.counted >= busyCount {
		if s.readAt.Sub(s.countFrom) < busyWithin {
			s.busyUntil = s.readAt.Add(busyWithin)
		}
		s.counted, s.countFrom = 0, s.readAt
	}
	return s.arrived[:count]
}

// Interrupt ends the waiting of this Read and all later ones.
func (s *Socket) Interrupt() { s.waiter.interrupt() }

// Queue sends a datagram, by the next Flush. A failed write is a lost datagram.
func (s *Socket) Queue(datagram []byte, to netip.AddrPort) {
	if i := s.queued; s.out.addrs[i].set(s.family, to) {
		s.out.vectors[i].SetLen(copy(s.out.buffers[i][:], datagram))
		if s.queued++; s.queued == batchSize {
			s.Flush()
		}
	}
}

// Flush sends what is queued.
func (s *Socket) Flush() {
	for sent, waited := 0, false; sent < s.queued; {
		count, errno := s.out.call(unix.SYS_SENDMMSG, s.fd, sent, s.queued)
		if errno == unix.EAGAIN && !waited {
			waited = true
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLOUT}}, int(sendPatience.Milliseconds()))
			continue
		}
		sent += max(count, 1) // an error is about the first datagram alone
	}
	s.queued = 0
}

// Close must follow the last use.
func (s *Socket) Close() error { return errors.Join(s.waiter.close(), unix.Close(s.fd)) }
