package netserver

import (
	"net/netip"
	"testing"
	"time"
)

func TestAFloodOfProbesIsBoundedAndHidesTheHostFromNobody(t *testing.T) {
	limiter, answered := newProbeLimiter(), 0
	for n := range 50_000 { // five seconds
		now := time.Unix(1, int64(n)*100_000)
		if limiter.allow(now, netip.AddrFrom4([4]byte{10, 0, 0, byte(n % 20)})) {
			answered++
		}
	}
	if left := limiter.all.TokensAt(time.Unix(6, 0)); left < probeRate/4 || answered < 5*probeRate || answered > 6*probeRate {
		t.Errorf("%d answered, and %.0f left for others", answered, left)
	}
}
