package netserver

import (
	"context"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/porter"
)

const (
	// unusedSocketLife ends a socket that carries no link, whatever it sends. The hub
	// in turn ends a link that is not let in, unless it is one of the few that knock.
	unusedSocketLife = 10 * time.Second
	// reviewEvery is how soon a socket is safe from newcomers once its player is in.
	reviewEvery = 250 * time.Millisecond
)

// admitSocket needs Server.mu, and returns nil if there is no room. On a full host,
// the oldest stranger of an address that has more of them makes way.
func (s *Server) admitSocket(ip netip.Addr, conn *porter.Conn, cancel context.CancelFunc) *socket {
	t := &s.sockets
	if t.open.Len() >= maxSockets && t.open.Count(ip) < maxSocketsPerIP {
		if victim, most := t.strangers.Crowded(); most > t.strangers.Count(ip) {
			t.evict(victim)
		}
	}
	sock := t.add(ip, cancel)
	if sock == nil {
		return nil
	}
	sock.conn, sock.usedAt = conn, time.Now()
	if t.review == nil {
		t.review = time.AfterFunc(reviewEvery, func() { s.reviewSockets(time.Now()) })
	}
	return sock
}

func (t *sockets) evict(s *socket) {
	t.release(s)
	s.cancel()
}

// reviewSockets keeps the sockets of those who have been let in, and ends those that lead nowhere.
func (s *Server) reviewSockets(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := &s.sockets
	if t.closed || t.open.Len() == 0 {
		t.review = nil
		return
	}
	for addr, admitted := range s.hub.Addresses() {
		sock := t.at(addr)
		if sock == nil {
			continue
		}
		if sock.usedAt = now; admitted && !sock.kept {
			sock.kept = true
			t.strangers.Remove(sock)
			sock.conn.Keep()
		}
	}
	for _, sock := range &t.byPort {
		if sock != nil && now.Sub(sock.usedAt) >= unusedSocketLife {
			t.evict(sock)
		}
	}
	t.review.Reset(reviewEvery)
}
