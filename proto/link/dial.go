package link

import (
	"encoding/binary"
	"io"
	"net/netip"
	"slices"
	"time"

	"github.com/flynn/noise"
)

const (
	// offerEvery finds a restarted server before its members count as quiet.
	offerEvery = 250 * time.Millisecond
	// A client that is hurried offers every hurriedEvery, for hurriedFor.
	hurriedEvery, hurriedFor = 25 * time.Millisecond, time.Second
	// unheardAfter is how long a client goes without an ack before it looks for
	// the host again, though it hears it: a host that has moved can still send.
	unheardAfter = 2 * QuietAfter
	// attemptLife is how long one offer is repeated before a fresh one is made.
	attemptLife = 5 * time.Second
	// finishLife is how long a finish is repeated before starting over, and so
	// the longest round trip on which a handshake can succeed.
	finishLife = 3 * time.Second
)

// attempt is a handshake offered to one address. The same offer is repeated, so
// an answer to any copy will do, however long the round trip.
type attempt struct {
	addr  netip.AddrPort
	token token
	since instant
	state *noise.HandshakeState
	offer []byte
}

// finishing is a handshake that is complete here, and not yet confirmed by a
// sealed datagram from the server.
type finishing struct {
	conn   *Conn
	finish []byte
	since  instant
}

// dial sends the handshake datagrams that are due, and returns when more will be.
func (c *Client) dial() instant {
	now := c.end.now
	if c.finishing != nil && now >= c.finishing.since+finishLife {
		c.abandonFinishing()
	}
	if c.finishing == nil {
		if len(c.addrs) == 0 {
			return never
		}
		if quietAt := c.quietAt(); now < quietAt {
			c.attempts = nil
			return quietAt
		}
	}
	if now < c.offerAt {
		return c.offerAt
	}
	c.offerAt = now + offerEvery
	if c.finishing != nil {
		c.end.carrier.WriteTo(c.finishing.finish, c.finishing.conn.addr)
		return c.offerAt
	}
	if c.hurried > 0 {
		c.hurried, c.offerAt = c.hurried-1, now+hurriedEvery
	}
	c.attempts = slices.DeleteFunc(c.attempts, func(a *attempt) bool { return now >= a.since+attemptLife })
	for _, addr := range c.offerAddrs() {
		// Only a failing source of randomness gives an error. The next round tries again.
		if a, err := c.attemptAt(addr); err == nil {
			c.end.carrier.WriteTo(a.offer, addr)
		}
	}
	return c.offerAt
}

// offerAddrs are the addresses given, and any other that the host has been heard from.
func (c *Client) offerAddrs() []netip.AddrPort {
	if c.current == nil || !c.current.candidate.addr.IsValid() || slices.Contains(c.addrs, c.current.candidate.addr) {
		return c.addrs
	}
	return append(slices.Clip(c.addrs), c.current.candidate.addr)
}

// quietAt returns when the open link will have been silent for too long.
func (c *Client) quietAt() instant {
	if c.current == nil {
		return 0
	}
	silence := QuietAfter
	if c.current.hunting {
		silence = huntingSilence
	}
	unheard := unheardAfter
	if c.current.candidate.addr.IsValid() {
		unheard = silence // it sends from elsewhere, so it has probably moved
	}
	return min(c.current.lastHeard+silence, c.current.lastAcked+unheard)
}

// attemptAt returns the handshake under way with addr, or begins one.
func (c *Client) attemptAt(addr netip.AddrPort) (*attempt, error) {
	if i := slices.IndexFunc(c.attempts, func(a *attempt) bool { return a.addr == addr }); i >= 0 {
		return c.attempts[i], nil
	}
	state, err := c.end.newHandshake()
	if err != nil {
		return nil, err
	}
	a := &attempt{addr: addr, since: c.end.now, state: state}
	if _, err := io.ReadFull(c.end.rand, a.token[:]); err != nil {
		return nil, err
	}
	var old oldLink
	if c.current != nil {
		old = oldLink{c.current.id, c.current.fingerprint}
	}
	if a.offer, _, _, err = state.WriteMessage(handshakeDatagram(typeOffer, a.token), old.payload()); err != nil {
		return nil, err
	}
	c.attempts = append(c.attempts, a)
	c.end.counters.Offers++
	return a, nil
}

// receiveAnswer goes by the token and not by the sender's address, because a
// host with several addresses may answer from another than it was called at.
func (c *Client) receiveAnswer(answer []byte) {
	e := &c.end
	i := slices.IndexFunc(c.attempts, func(a *attempt) bool { return a.token == token(answer[1:]) })
	if i < 0 {
		e.counters.UnknownLink++
		return
	}
	a := c.attempts[i]
	c.attempts = slices.Delete(c.attempts, i, i+1) // a failed read spoils the state too
	payload, _, _, err := a.state.ReadMessage(nil, answer[handshakeHead:])
	if err != nil {
		e.counters.Forged++
		return
	}
	host := Key(a.state.PeerStatic())
	id := linkID(binary.BigEndian.Uint16(payload))
	switch {
	case e.now < c.quietAt(): // the old link has spoken meanwhile
	case payload[2]&flagHeld != 0:
		if c.current != nil && c.current.peer == host {
			c.attempts = nil
			c.current.moveTo(a.addr)
		}
	case id == 0 || id > idMask:
		e.counters.Malformed++
	case !c.verify(host, a.addr):
		e.counters.Refused++
	case !e.closed:
		c.sendFinish(a, id)
	}
}

func (c *Client) sendFinish(a *attempt, id linkID) {
	e := &c.end
	finish, send, receive, err := a.state.WriteMessage(handshakeDatagram(typeFinish, a.token), nil)
	if err != nil {
		e.counters.Malformed++
		return
	}
	c.attempts, c.hurried = nil, 0
	c.finishing = &finishing{newConn(e, id, a.addr, a.state, send, receive), finish, e.now}
	c.offerAt = e.now + offerEvery
	e.carrier.WriteTo(finish, a.addr)
}

// confirm opens the new link if the datagram is the server's first on it, and
// reports whether it has dealt with the datagram.
func (c *Client) confirm(from netip.AddrPort, datagram []byte) bool {
	if c.finishing == nil {
		return false
	}
	next := c.finishing.conn
	h, ok := parseHeader(datagram)
	if !ok || h.id != next.id {
		return false
	}
	a, ok := next.unseal(from, h, datagram)
	if !ok {
		return true
	}
	if c.current != nil {
		c.current.finish(Replaced)
	}
	if !c.end.closed {
		c.current, c.finishing = next, nil
		next.lastHeard = c.end.now
		c.end.add(next)
		next.receive(&a)
	}
	return true
}

// abandonFinishing says goodbye in case the server did open the link.
func (c *Client) abandonFinishing() {
	if c.finishing != nil {
		c.finishing.conn.sayGoodbye()
		c.finishing = nil
	}
}
