package link

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/simnet"
)

const ms = time.Millisecond

var (
	hostAddr = netip.MustParseAddrPort("10.0.0.1:31620")

	clean   = simnet.Path{Delay: 20 * ms}
	hostile = simnet.Path{Delay: 20 * ms, Jitter: 5 * ms, Loss: 0.25, Duplicate: 0.05, Reorder: 0.05, ReorderBy: 60 * ms}
)

// playerAddr returns a port on the machine of player n.
func playerAddr(n, port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 1, byte(n >> 8), byte(n)}), uint16(port))
}

// side is a Handler that keeps what it hears, unless a hook takes it.
type side struct {
	port     *simnet.Port
	conn     *Conn // the last opened
	distrust bool
	events   []string
	got      []Message

	onOpened   func(*Conn)
	onReceived func(*Conn, Message)
	onClosed   func(*Conn)
}

func (s *side) Opened(_ time.Time, c *Conn) {
	s.conn = c
	s.events = append(s.events, "opened")
	if !s.distrust {
		c.Trust()
	}
	if s.onOpened != nil {
		s.onOpened(c)
	}
}

func (s *side) Received(_ time.Time, c *Conn, m Message) {
	if s.onReceived != nil {
		s.onReceived(c, m)
		return
	}
	m.Body = bytes.Clone(m.Body)
	s.got = append(s.got, m)
}

func (s *side) Closed(_ time.Time, c *Conn, why CloseReason) {
	s.events = append(s.events, why.String())
	if s.onClosed != nil {
		s.onClosed(c)
	}
}

type host struct {
	side
	*Server
}

type player struct {
	side
	*Client
}

// rig is a host on a simulated network.
type rig struct {
	*simnet.Network
	t        testing.TB
	identity Identity
	host     *host
}

func newRig(t testing.TB, seed uint64, path simnet.Path) *rig {
	r := &rig{Network: simnet.New(seed), t: t}
	r.SetDefault(path)
	r.identity = r.newIdentity()
	r.startHost()
	return r
}

func (r *rig) newIdentity() Identity {
	identity, err := NewIdentity(r.NewRand())
	if err != nil {
		r.t.Fatal(err)
	}
	return identity
}

// startHost starts the host, after killing any that is running.
func (r *rig) startHost() {
	if r.host != nil {
		r.host.port.Close()
	}
	h := &host{side: side{port: r.Listen(hostAddr)}}
	h.Server = NewServer(ServerConfig{Identity: r.identity, Rand: r.NewRand(), Carrier: h.port, Handler: &h.side})
	h.port.Attach(h.Server)
	r.host = h
}

func (r *rig) addPlayer(addr netip.AddrPort, options ...func(*ClientConfig)) *player {
	p := &player{side: side{port: r.Listen(addr)}}
	config := ClientConfig{
		Identity: r.newIdentity(), Rand: r.NewRand(), Carrier: p.port, Handler: &p.side,
		Addrs:  []netip.AddrPort{hostAddr},
		Verify: func(key Key, _ netip.AddrPort) bool { return key == r.identity.Public },
	}
	for _, option := range options {
		option(&config)
	}
	p.Client = NewClient(config)
	p.port.Attach(p.Client)
	return p
}

// join adds a player and waits for its link.
func (r *rig) join(options ...func(*ClientConfig)) *player {
	r.t.Helper()
	p := r.addPlayer(playerAddr(1, 5000), options...)
	r.await("a link", 20*time.Second, func() bool { return p.conn != nil })
	return p
}

func (r *rig) await(what string, limit time.Duration, done func() bool) {
	r.t.Helper()
	if !r.RunUntil(limit, done) {
		r.t.Fatalf("waited %v of simulated time for %s", limit, what)
	}
}

func (r *rig) send(from *side, class Class, body []byte) {
	r.t.Helper()
	if err := from.conn.Send(class, nil, body); err != nil {
		r.t.Fatal(err)
	}
	from.port.Wake()
}

// every calls do at once and then at each interval, until it returns false.
func (r *rig) every(interval time.Duration, do func() bool) {
	if do() {
		r.After(interval, func() { r.every(interval, do) })
	}
}

// expectEvents fails unless the side has heard exactly these, in order.
func (r *rig) expectEvents(s *side, want ...string) {
	r.t.Helper()
	if !slices.Equal(s.events, want) {
		r.t.Fatalf("events: %q; want %q", s.events, want)
	}
}

// payload returns bytes that depend on n throughout, so a mix-up shows.
func payload(n, size int) []byte {
	body := make([]byte, 0, size+8)
	for state := uint64(n); len(body) < size; {
		state = state*6364136223846793005 + 1442695040888963407
		body = binary.BigEndian.AppendUint64(body, state)
	}
	return body[:size]
}

// sendFrames seals frames as they are, as a peer of another make might.
func sendFrames(c *Conn, frames []byte) {
	d := c.startDatagram()
	d.bytes = append(d.bytes, frames...)
	c.finishDatagram(d, urgent, c.addr)
}

// held returns all the bytes that c holds of incoming messages.
func held(c *Conn) int {
	inOrder, early := c.buffered()
	return inOrder + early
}
