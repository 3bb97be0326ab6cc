package netserver

import (
	"hash/maphash"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
	"github.com/lamplight-coop/lamplight/netserver/internal/udp"
	"github.com/lamplight-coop/lamplight/proto/beacon"
)

const (
	// probeRate is how many probes a second are answered: a thousand launchers
	// looking at their lists, and no more work than that for a flood.
	probeRate = 2000
	// An address that sends more than probeShare a second leaves half of the burst to the others.
	probeShare = 20
)

// probeLimiter needs Server.mu.
type probeLimiter struct {
	all  *rate.Limiter
	seed maphash.Seed
	// shares are by a hash of the address, so that their number is fixed.
	shares *[1024]*rate.Limiter
}

func newProbeLimiter() probeLimiter {
	return probeLimiter{rate.NewLimiter(probeRate, probeRate), maphash.MakeSeed(), new([1024]*rate.Limiter)}
}

func (l probeLimiter) allow(now time.Time, from netip.Addr) bool {
	share := &l.shares[maphash.Comparable(l.seed, addrgroup.Of(from))%uint64(len(l.shares))]
	if *share == nil {
		*share = rate.NewLimiter(probeShare, probeShare)
	}
	return ((*share).AllowN(now, 1) || l.all.TokensAt(now) > probeRate/2) && l.all.AllowN(now, 1)
}

func (s *Server) answerProbe(now time.Time, probe udp.Datagram, reply []byte) {
	if !s.probes.allow(now, probe.From.Addr()) {
		return
	}
	info := beacon.Info{Key: s.config.Identity.Public, Name: s.hub.Name(), Build: s.config.Build, Players: s.hub.Players()}
	if reply, ok := beacon.Answer(reply, probe.Bytes, info); ok {
		carrier{s}.WriteTo(reply, probe.From)
	}
}
