package netserver

import (
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/udp"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// probeRate is how many probes a second are answered: a thousand launchers
	// looking at their lists, and no more work than that for a flood.
	probeRate = 2000
	// restPerPlayer is the pause after a batch, in which a crowd's changes gather:
	// each flush costs as much CPU as a hundred relayed packets. One under
	// shortestRest is left out.
	restPerPlayer = 10 * time.Microsecond
	shortestRest  = time.Millisecond
	longestRest   = 10 * time.Millisecond
	// retryEvery is how often a failing disk is tried again.
	retryEvery = time.Second
	// diskProblem is what the players are told meanwhile.
	diskProblem = "The host's disk is full or failing, so progress is not being saved. " +
		"Keep playing: it is saved as soon as the host frees some space."
)

// turn runs one event against the hub, from outside the loop, and lets it send.
// If that brings work before the loop would wake, a timer stands in.
func (s *Server) turn(event func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return
	}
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
	if s.socket != nil {
		s.socket.Flush()
	}
	return next
}

// loop takes a turn for each batch of datagrams, and each of the hub's deadlines.
func (s *Server) loop() {
	reply := make([]byte, 0, link.MaxDatagram)
	var next time.Time
	for {
		arrived := s.socket.Read(next)
		select {
		case <-s.stopping:
			return
		default:
		}
		s.mu.Lock()
		now := time.Now()
		for _, d := range arrived {
			if beacon.IsProbe(d.Bytes) {
				s.answerProbe(now, d, reply)
			} else {
				s.hub.Receive(now, d.From, d.Bytes)
			}
		}
		next = s.flush(now)
		s.loopAt = next
		s.mu.Unlock()
	}
}

func (s *Server) answerProbe(now time.Time, probe udp.Datagram, reply []byte) {
	info := beacon.Info{Key: s.config.Identity.Public, Name: s.hub.Name(), Build: s.config.Build, Players: s.hub.Players()}
	if reply, ok := beacon.Answer(reply, probe.Bytes, info); ok && s.probes.AllowN(now, 1) {
		carrier{s.socket, &s.sockets}.WriteTo(reply, probe.From)
	}
}

// write commits the hub's batches, and the last of them when the server stops.
func (s *Server) write() {
	for {
		var batch *kv.Batch
		select {
		case batch = <-s.batches:
		case <-s.stopping:
			select {
			case batch = <-s.batches:
			default:
				return
			}
		}
		if !s.commit(batch) {
			return
		}
	}
}

// commit tries a batch until it is on disk or the server stops.
func (s *Server) commit(batch *kv.Batch) bool {
	for failed := false; ; failed = true {
		err := s.store.Commit(batch)
		if err == nil {
			if failed {
				s.config.Log.Info("saving again")
			}
			var rest time.Duration
			s.turn(func() {
				s.hub.Saved()
				rest = min(time.Duration(s.hub.Players())*restPerPlayer, longestRest)
			})
			s.library.stir()
			if rest >= shortestRest {
				time.Sleep(rest)
			}
			return true
		}
		if !failed {
			s.config.Log.Error("cannot save; no change is accepted until this is mended", "error", err)
			s.turn(func() { s.hub.SaveFailed(diskProblem) })
		}
		select {
		case <-s.stopping:
			return false
		case <-time.After(retryEvery):
		}
	}
}
