package link

import (
	"maps"
	"net/netip"
	"slices"
	"time"
)

const (
	// One address may begin 400 handshakes a second, 256 at once: a thousand
	// players behind it are back within three seconds of a restart.
	offerEveryPerIP = time.Second / 400
	offerBurstPerIP = 256
	// All addresses together may begin twice that, so one cannot use it up.
	offerEveryInAll = offerEveryPerIP / 2
	offerBurstInAll = 2 * offerBurstPerIP
	// sweepAbove is more addresses than can be in debt at once at those rates.
	sweepAbove = 2048

	// maxStrangers bounds untrusted links, and with untrustedBuffer their memory.
	maxStrangers = 256
	// strangerGrace is how long an untrusted link is safe from a newcomer with
	// no better claim: ample for a known player to be let in.
	strangerGrace = 10 * time.Second
	// maxLinks leaves half of the ids free, so that one is found at once.
	maxLinks = 8192
)

// offerLimiter is a token bucket for each address and one for all. A bucket is
// kept as the instant at which it will be full again.
type offerLimiter struct {
	all  instant
	byIP map[netip.Addr]instant
}

func (l *offerLimiter) allow(now instant, ip netip.Addr) bool {
	own := max(l.byIP[ip], now) + offerEveryPerIP
	all := max(l.all, now) + offerEveryInAll
	if own > now+offerBurstPerIP*offerEveryPerIP || all > now+offerBurstInAll*offerEveryInAll {
		return false
	}
	if len(l.byIP) > sweepAbove {
		maps.DeleteFunc(l.byIP, func(_ netip.Addr, full instant) bool { return full <= now })
	}
	l.byIP[ip], l.all = own, all
	return true
}

type stranger struct {
	conn  *Conn
	ip    netip.Addr // where it shook hands, wherever it has moved since
	since instant
}

// strangers are a server's untrusted links.
type strangers struct {
	list []stranger // oldest first
	byIP map[netip.Addr]int
}

func (s *strangers) add(c *Conn) {
	ip := c.addr.Addr().Unmap()
	s.list = append(s.list, stranger{c, ip, c.end.now})
	s.byIP[ip]++
}

func (s *strangers) remove(c *Conn) {
	i := slices.IndexFunc(s.list, func(other stranger) bool { return other.conn == c })
	ip := s.list[i].ip
	s.list = slices.Delete(s.list, i, i+1)
	if s.byIP[ip]--; s.byIP[ip] == 0 {
		delete(s.byIP, ip)
	}
}

// roomFor reports whether a newcomer from ip may open a link, and which link, if
// any, must go first: the oldest of the address that has the most.
func (s *strangers) roomFor(now instant, ip netip.Addr) (evict *Conn, ok bool) {
	if len(s.list) < maxStrangers {
		return nil, true
	}
	var victim stranger
	most := 0
	for _, other := range s.list {
		if count := s.byIP[other.ip]; count > most {
			victim, most = other, count
		}
	}
	return victim.conn, most > s.byIP[ip]+1 || now >= victim.since+strangerGrace
}
