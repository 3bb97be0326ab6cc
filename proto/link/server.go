package link

import (
	"io"
	"net/netip"
	"time"
)

// ServerConfig is all that a Server needs. Every field is required.
type ServerConfig struct {
	Identity Identity
	// Rand must be crypto/rand.Reader outside tests: keys come from it.
	Rand    io.Reader
	Carrier Carrier
	Handler Handler
}

// Server accepts links from any number of clients.
type Server struct {
	end      endpoint
	budget   budget
	halfOpen halfOpenTable
	steps    steps
	served   uint64
}

// NewServer returns a server with no links.
func NewServer(config ServerConfig) *Server {
	s := &Server{
		end: endpoint{
			isServer: true, identity: config.Identity,
			rand: config.Rand, carrier: config.Carrier, handler: config.Handler,
		},
		budget:   budget{accounts: make(map[payer]account)},
		halfOpen: newHalfOpenTable(),
	}
	s.end.strangers = strangers{since: make(map[*Conn]instant), budget: &s.budget}
	return s
}

// Receive takes in one datagram, which it may overwrite and does not keep. It
// writes only repeated answers and goodbyes; the rest waits for Flush.
func (s *Server) Receive(now time.Time, from netip.AddrPort, datagram []byte) {
	e := &s.end
	if e.closed || !e.plausible(datagram) {
		return
	}
	s.enter(now)
	defer s.leave()
	switch {
	case datagram[0] < typeOffer:
		before := e.counters
		if e.receiveSealed(from, datagram); e.counters == before {
			s.served++
		}
	case datagram[0] == typeOffer && len(datagram) >= offerSize:
		s.receiveOffer(from, datagram)
	case datagram[0] == typeFinish && len(datagram) >= finishSize:
		s.receiveFinish(from, datagram)
	default:
		e.counters.Malformed++
	}
}

// Flush runs the timers that are due and writes what is queued. It returns when
// to call it again if nothing else happens, or the zero time for no need. Its
// cost grows with the links that have work, not with those that are open.
//
// Handshakes are costly, so a Flush takes one step of one, and only if no link has
// work. While more of them wait it returns now: send what it wrote, and call again.
func (s *Server) Flush(now time.Time) (next time.Time) {
	if s.end.closed {
		return time.Time{}
	}
	s.enter(now)
	s.halfOpen.expire(s.end.now)
	if s.steps.count > 0 && len(s.end.awake) == 0 && s.end.nextDeadline() > s.end.now {
		s.shakeHands()
	}
	s.end.flush()
	s.leave()
	if s.steps.count > 0 && !s.end.closed {
		return now
	}
	return s.end.time(s.end.nextDeadline())
}

// Close sends what it can, says goodbye on every link and calls Closed for each.
// From inside a callback, that happens once the callback has returned.
func (s *Server) Close(now time.Time) {
	s.end.closed = true
	if !s.end.busy {
		s.enter(now)
		s.leave()
	}
}

// Counters returns the server's totals so far.
func (s *Server) Counters() Counters { return s.end.counters }

// Served returns how many datagrams have been ordinary traffic on an open link, which
// leaves out handshakes and all that Counters counts. It tells a driver load from a flood.
func (s *Server) Served() uint64 { return s.served }

func (s *Server) enter(now time.Time) {
	s.end.set(now)
	s.end.busy = true
}

func (s *Server) leave() {
	if s.end.closed {
		s.end.closeLinks()
	}
	s.end.busy = false
}
