package netserver

import (
	"runtime"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/netserver/internal/udp"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
)

// crowd is how many players it takes for the work of the store and the collector to delay the relay.
const crowd = 200

// turn runs one event against the hub, from outside the loop, and lets it send.
// If that brings work before the loop would wake, a timer stands in.
func (s *Server) turn(event func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		s.takeTurn(event)
	}
}

// writerTurn is turn for the writer, which goes on after all other turns have stopped.
func (s *Server) writerTurn(event func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.hubClosed {
		s.takeTurn(event)
	}
}

func (s *Server) takeTurn(event func()) {
	s.hub.SetNow(time.Now())
	event()
	now := time.Now()
	next := s.flush(now)
	if sooner(next, s.loopAt) && sooner(next, s.timerAt) {
		s.timerAt = next
		s.timer.Reset(next.Sub(now))
	}
}

// sooner compares deadlines, of which zero is never.
func sooner(a, b time.Time) bool { return !a.IsZero() && (b.IsZero() || a.Before(b)) }

// flush ends a turn, with one write for each link that has anything to say.
func (s *Server) flush(now time.Time) (next time.Time) {
	next = s.hub.Flush(now)
	s.published.notify(s.hub.Version())
	if s.socket != nil {
		s.socket.Flush()
	}
	return next
}

// loop takes a turn for each batch of datagrams, and each of the hub's deadlines.
func (s *Server) loop() {
	reply := make([]byte, 0, link.MaxDatagram)
	arrived := s.socket.Poll()
	for tell := s.config.Crowded; ; {
		s.mu.Lock()
		if s.stopped {
			s.mu.Unlock()
			return
		}
		now := time.Now()
		s.socket.Served(s.receive(now, arrived, reply))
		next := s.flush(now)
		if timing.Due(next, now) { // the players' datagrams have left, so now a step of a handshake
			next = s.flush(now)
		}
		s.loopAt = next
		s.crowded.Store(s.hub.Players() >= crowd)
		s.mu.Unlock()
		if tell != nil && s.crowded.Load() {
			if tell() {
				s.socket.KeepThread()
			}
			tell = nil
		}
		if timing.Due(next, now) {
			runtime.Gosched() // on one core, the writer needs its turn too
			arrived = s.socket.Poll()
		} else {
			arrived = s.socket.Read(next)
		}
	}
}

// receive returns how many of the datagrams belonged to an open link.
func (s *Server) receive(now time.Time, arrived []udp.Datagram, reply []byte) (served int) {
	before := s.hub.Links().Served()
	for _, d := range arrived {
		if beacon.IsProbe(d.Bytes) {
			s.answerProbe(now, d, reply)
		} else {
			s.hub.Receive(now, d.From, d.Bytes)
		}
	}
	return int(s.hub.Links().Served() - before)
}
