package netserver

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// probeRate is how many probes a second are answered: a thousand launchers
	// looking at their lists, and no more work than that for a flood.
	probeRate = 2000
	// retryEvery is how often a failing disk is tried again.
	retryEvery = time.Second
	// diskProblem is what the players are told meanwhile.
	diskProblem = "The host's disk is full or failing, so progress is not being saved. " +
		"Keep playing: it is saved as soon as the host frees some space."
)

// turn runs one event against the hub, then lets it send and re-arms its timer.
func (s *Server) turn(event func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		event()
		s.flush(time.Now())
	}
}

// flush only ever moves the timer closer: firing early costs one idle turn,
// which is cheaper than a reset for every datagram.
func (s *Server) flush(now time.Time) {
	next := s.hub.Flush(now)
	if !next.IsZero() && (s.deadline.IsZero() || next.Before(s.deadline)) {
		s.deadline = next
		s.timer.Reset(next.Sub(now))
	}
}

func (s *Server) read() {
	// One byte over the limit, so that an oversized datagram shows as such.
	buffer := make([]byte, link.MaxDatagram+1)
	reply := make([]byte, 0, link.MaxDatagram)
	for {
		n, from, err := s.socket.ReadFromUDPAddrPort(buffer)
		select {
		case <-s.stopping:
			return
		default:
		}
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Any other error is about one datagram, such as Windows refusing a long one.
		if err == nil {
			s.receive(unmap(from), buffer[:n], reply)
		}
	}
}

func (s *Server) receive(from netip.AddrPort, datagram, reply []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if !beacon.IsProbe(datagram) {
		s.hub.Receive(now, from, datagram)
		s.flush(now)
		return
	}
	info := beacon.Info{Key: s.config.Identity.Public, Name: s.hub.Name(), Build: s.config.Build, Players: s.hub.Players()}
	if reply, ok := beacon.Answer(reply, datagram, info); ok && s.probes.AllowN(now, 1) {
		carrier{s.socket, &s.sockets}.WriteTo(reply, from)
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
			s.turn(s.hub.Saved)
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
