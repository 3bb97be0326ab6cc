package load

import (
	"crypto/rand"
	"fmt"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// launcherFrame is how often a launcher, which has no frames, is looked at anyway.
const launcherFrame = time.Second

// client is one link to the host: a game's or a launcher's.
type client struct {
	frameAt, flushAt time.Time
	index            int // in the generator's clients, or -1

	g      *generator
	sdk    *coop.Client
	driver *coop.Driver
	addr   [4]byte
	game   *game // nil for a launcher

	connected bool
	// up and down, if set, stand between it and the socket.
	up, down *shaper
	// deaf discards all that comes for it.
	deaf bool
	// sent, if set, sees each datagram that it sends.
	sent func(datagram []byte)
	// The bytes that it and the host have sent each other, with headers.
	bytesUp, bytesDown int
}

func newKey() (key [32]byte) {
	_, _ = rand.Read(key[:]) // it cannot fail
	return key
}

// connect adds a client at an address of its own. With no game it is a launcher.
func (g *generator) connect(key [32]byte, player *game) *client {
	g.made++
	c := &client{g: g, index: -1, game: player, addr: [4]byte{127, byte(1 + g.made>>16), byte(g.made >> 8), byte(g.made)}}
	config := coop.Config{Host: g.host.link, Name: fmt.Sprintf("Hunter %x", key[1:4]), Build: g.host.build, Launcher: player == nil}
	if player != nil {
		config.Profile = g.rules
	}
	var err error
	c.sdk, c.driver, err = coop.New(config, coop.Platform{
		PrivateKey: key, Now: func() time.Time { return g.now }, Rand: rand.Reader, WriteTo: c.write, FlushAt: c.book,
	})
	if err != nil {
		g.err = err
		return c
	}
	if g.nextJoin = g.nextJoin.Add(joinEvery); g.nextJoin.Before(g.now) {
		g.nextJoin = g.now
	}
	c.frameAt = g.nextJoin.Add(time.Duration(g.random.Int64N(int64(frameTime))))
	c.index, g.byAddr[c.addr] = len(g.clients), c
	g.clients, g.dues = append(g.clients, c), append(g.dues, g.since(c.frameAt))
	return c
}

func (c *client) write(datagram []byte, _ netip.AddrPort) {
	if c.sent != nil {
		c.sent(datagram)
	}
	if c.bytesUp += len(datagram) + headerBytes; c.up != nil {
		c.up.take(c.g.now, datagram)
	} else {
		c.g.socket.queue(c.addr, datagram)
	}
}

func (c *client) book(at time.Time) {
	if !at.IsZero() && (c.flushAt.IsZero() || at.Before(c.flushAt)) {
		c.flushAt = at
	}
	due := c.frameAt
	if !c.flushAt.IsZero() && c.flushAt.Before(due) {
		due = c.flushAt
	}
	if c.index >= 0 {
		c.g.dues[c.index] = c.g.since(due)
	}
}

// tend runs the client's frame or its link's timer, whichever is due.
func (c *client) tend() {
	now := time.Now()
	c.g.now, c.flushAt = now, time.Time{}
	if c.frameAt.After(now) {
		c.book(c.driver.Flush(now))
		return
	}
	c.poll(now)
	if c.game == nil {
		c.frameAt = now.Add(launcherFrame)
	} else {
		c.g.late.add(now.Sub(c.frameAt))
		c.frameAt = c.frameAt.Add(frameTime)
		c.game.frame()
	}
	c.sdk.Flush()
	c.book(c.frameAt)
}

// receive polls at once, so that each event has the time of the datagram that brought it.
func (c *client) receive(arrived time.Time, datagram []byte) {
	c.driver.Receive(c.g.now, c.g.host.addr, datagram)
	c.book(c.driver.Flush(c.g.now))
	c.poll(arrived)
}

func (c *client) poll(arrived time.Time) {
	for {
		event, ok := c.sdk.Poll()
		if !ok {
			return
		}
		switch e := event.(type) {
		case *coop.Connected:
			c.connected = true
		case *coop.Refused:
			c.g.err = fmt.Errorf("the host refused a player: %s", e.Reason)
		}
		if c.game != nil {
			c.game.handle(event, arrived)
		}
	}
}
