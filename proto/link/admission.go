package link

import (
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
)

const (
	// maxStrangers bounds untrusted links, and with untrustedBuffer their memory.
	maxStrangers = 256
	// strangerGrace is how long an untrusted link is safe from a newcomer with
	// no better claim: ample for a known player to be let in.
	strangerGrace = 10 * time.Second
	// maxLinks leaves half of the ids free, so that one is found at once.
	maxLinks = 8192
)

// strangers are a server's untrusted links, by the address at which each shook
// hands, wherever it has moved since.
type strangers struct {
	roll   addrgroup.Roll[*Conn]
	since  map[*Conn]instant
	budget *budget
}

func (s *strangers) add(c *Conn) {
	s.roll.Add(c, c.addr.Addr())
	s.since[c] = c.end.now
}

func (s *strangers) remove(c *Conn) netip.Addr {
	delete(s.since, c)
	group, _ := s.roll.Remove(c)
	return group
}

// trust is remove for a link that has been let in, which earns its address credit.
func (s *strangers) trust(c *Conn) { s.budget.reward(c.end.now, payerAt(s.remove(c))) }

// roomFor reports whether a newcomer from ip may open a link, and which link, if
// any, must go first: the oldest of the address that has the most.
func (s *strangers) roomFor(now instant, ip netip.Addr) (evict *Conn, ok bool) {
	if s.roll.Len() < maxStrangers {
		return nil, true
	}
	victim, most := s.roll.Crowded()
	return victim, most > s.roll.Count(ip)+1 || now >= s.since[victim]+strangerGrace
}
