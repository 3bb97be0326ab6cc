package link

import (
	"io"
	"net/netip"
	"slices"
	"time"
)

// ClientConfig is all that a Client needs. Only Addrs may be left out.
type ClientConfig struct {
	Identity Identity
	// Rand must be crypto/rand.Reader outside tests: keys come from it.
	Rand    io.Reader
	Carrier Carrier
	Handler Handler
	// Addrs are the addresses at which the host may be. All are tried at once.
	Addrs []netip.AddrPort
	// Verify is asked about a host that has proved its key, before the client
	// reveals its own; from is the address that led to it. False
	// abandons that handshake only, so the question comes again.
	Verify func(host Key, from netip.AddrPort) bool
}

// Client keeps one link to a host, and makes a new one whenever it must, until
// it is closed.
type Client struct {
	end    endpoint
	verify func(Key, netip.AddrPort) bool
	addrs  []netip.AddrPort

	current   *Conn // the open link, if any
	attempts  []*attempt
	finishing *finishing
	offerAt   instant // the earliest time for the next offers
	hurried   int     // how many more rounds of them come early
}

// NewClient returns a client that starts to connect at its first Flush.
func NewClient(config ClientConfig) *Client {
	c := &Client{
		end: endpoint{
			identity: config.Identity,
			rand:     config.Rand, carrier: config.Carrier, handler: config.Handler,
		},
		verify: config.Verify,
	}
	c.SetAddrs(config.Addrs)
	return c
}

// Hurry repeats the next second's offers more often, for a host that is about to listen.
func (c *Client) Hurry() { c.hurried = int(hurriedFor / hurriedEvery) }

// SetAddrs replaces the addresses that handshakes are offered to. An open link
// stays where it is for as long as it is heard.
func (c *Client) SetAddrs(addrs []netip.AddrPort) {
	c.addrs = slices.Clone(addrs)
	c.attempts = slices.DeleteFunc(c.attempts, func(a *attempt) bool { return !slices.Contains(addrs, a.addr) })
}

// Receive takes in one datagram, which it may overwrite and does not keep. It
// writes only the end of a handshake and goodbyes; the rest waits for Flush.
func (c *Client) Receive(now time.Time, from netip.AddrPort, datagram []byte) {
	e := &c.end
	if e.closed || !e.plausible(datagram) {
		return
	}
	c.enter(now)
	defer c.leave()
	switch {
	case datagram[0] < typeOffer:
		if !c.confirm(from, datagram) {
			e.receiveSealed(from, datagram)
		}
	case datagram[0] == typeAnswer && len(datagram) >= answerSize:
		c.receiveAnswer(datagram)
	default:
		e.counters.Malformed++
	}
}

// Flush runs the timers that are due and writes what is queued. It returns when
// to call it again if nothing else happens, or the zero time for no need.
func (c *Client) Flush(now time.Time) (next time.Time) {
	if c.end.closed {
		return time.Time{}
	}
	c.enter(now)
	defer c.leave()
	c.end.flush()
	if c.end.closed {
		return time.Time{}
	}
	c.noticeEnd()
	return c.end.time(min(c.dial(), c.end.nextDeadline()))
}

// Close sends what it can, says goodbye, calls Closed if a link is open, and
// stops connecting. From inside a callback, no further message is handed up, and
// the rest happens once the callback has returned.
func (c *Client) Close(now time.Time) {
	c.end.closed = true
	if !c.end.busy {
		c.enter(now)
		c.leave()
	}
}

// Counters returns the client's totals so far.
func (c *Client) Counters() Counters { return c.end.counters }

func (c *Client) enter(now time.Time) {
	c.end.set(now)
	c.end.busy = true
}

func (c *Client) leave() {
	if c.end.closed {
		c.end.closeLinks()
		c.abandonFinishing()
	}
	c.noticeEnd()
	c.end.busy = false
}

// noticeEnd lets go of a link that has ended. The pause before the next offer
// keeps a host that closes every link from being called in a tight loop.
func (c *Client) noticeEnd() {
	if c.current != nil && c.current.state == ended {
		if c.current.reason != TimedOut {
			c.offerAt = c.end.now + offerEvery
		}
		c.current, c.attempts = nil, nil
	}
}
