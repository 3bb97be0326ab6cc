package coop

import (
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/protolimit"
	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// silentAfter is when a link counts as being out: two pings have been missed.
	silentAfter = 2500 * time.Millisecond
	// unheardAfter is the same for a host that is heard but does not hear. It gives WebSocket its chance first.
	unheardAfter = 4 * time.Second
	// strangerWait is how long the host has to answer at one of its addresses
	// after someone else has answered at another.
	strangerWait = 5 * time.Second
)

// messageBudget is several times what the largest message holds, a chunk of small entries.
var messageBudget = protolimit.Budget{Objects: 64 << 10, Numbers: link.MaxControl}

// transport is the link's side of a client. It does only what cannot wait for the
// game: greeting, giving up, and saying that the game has stopped polling. All else
// waits in its inbox.
type transport struct {
	config   *Config
	platform Platform
	events   *eventQueue
	uplink   *uplink
	trace    *trace
	greeter  *greeter
	clock    *clock
	// remember, if set, is given each host that answers.
	remember func(home.Host)

	inbox      inbox
	impairment impairment
	polled     time.Time

	follower *succession.Follower
	standby  *standby // nil but for Lamplight's own launcher
	withheld withheld

	identity link.Identity
	endpoint *link.Client
	welcomed *link.Conn // the link, once the host has admitted it
	host     target
	reached  netip.AddrPort // the one of host.addrs at which it last answered
	answered netip.AddrPort // where it did, listed or not
	hunting  bool
	away     bool
	silent   bool
	closed   bool

	// The addresses at which another key has answered, and since when.
	strangers     []netip.AddrPort
	strangerSince time.Time
}

func (t *transport) WriteTo(datagram []byte, to netip.AddrPort) {
	if im := &t.impairment; !im.takes(&im.out, t.platform.Now, datagram, to) {
		t.platform.WriteTo(datagram, to)
	}
}

// receive gives the link a datagram from the network.
func (t *transport) receive(now time.Time, from netip.AddrPort, datagram []byte) {
	if im := &t.impairment; !im.takes(&im.in, t.platform.Now, datagram, from) {
		t.dispatch(now, from, datagram)
	}
}

func (t *transport) Opened(_ time.Time, conn *link.Conn) {
	t.uplink.open, t.host.key, t.strangers = conn, conn.PeerKey(), nil
	t.answered = conn.Addr()
	if slices.Contains(t.host.addrs, conn.Addr()) {
		t.reached = conn.Addr()
	}
	hello := t.greeter.hello(t.host.secret)
	_ = conn.Send(link.Control, nil, pb.Encode(&pb.ToHost{Body: &pb.ToHost_Hello{Hello: hello}})) // a new link has room
}

func (t *transport) Received(now time.Time, conn *link.Conn, m link.Message) {
	if t.follower.Holds() || len(t.withheld.messages) > 0 {
		t.withhold(conn, m)
		return
	}
	defer t.events.signal()
	if m.Class == link.Unreliable || m.Class == link.Reliable {
		if !t.inbox.addPacket(now, m) {
			t.trace.unread(m.Body)
		}
	} else if message := new(pb.ToPlayer); protolimit.Decode(m.Body, message, messageBudget) == nil {
		if told := message.GetClock(); told != nil {
			t.clock.hear(now.Add(-conn.Stats().RTT/2), told)
			return
		}
		if told := message.GetHostAddrs(); told != nil {
			t.hearAddrs(conn, told)
			return
		}
		t.intercept(conn, message)
		t.inbox.addMessage(conn, message, m, t.follower.Hear(now, message, m.Body))
	}
	if t.inbox.overflowing() && !t.closed {
		// A new link brings the state afresh, and a Gap for the packets.
		t.inbox.discard()
		t.inbox.add(arrival{kind: linkEnded, reason: words.New("client.stopped_reading").String()})
		conn.Abort()
	}
}

func (t *transport) Closed(time.Time, *link.Conn, link.CloseReason) {
	t.uplink.open, t.hunting, t.away, t.silent = nil, false, false, false
	t.welcomed, t.withheld = nil, withheld{}
	*t.trace = trace{}
	t.clock.relink()
	t.inbox.discardBulk()
	t.inbox.add(arrival{kind: linkEnded})
	t.events.signal()
}

// intercept acts on the few messages that concern the link itself.
func (t *transport) intercept(conn *link.Conn, m *pb.ToPlayer) {
	switch body := m.GetBody().(type) {
	case *pb.ToPlayer_Welcome:
		t.pin(conn, body.Welcome.GetHostName())
		if t.welcomed = conn; t.standby != nil {
			t.standby.rules.Welcomed(conn, append([]netip.AddrPort{conn.Addr()}, t.host.addrs...))
		}
	case *pb.ToPlayer_Knocking:
		t.pin(conn, body.Knocking.GetHostName())
	case *pb.ToPlayer_Refused:
		if !body.Refused.GetRetry() {
			t.hangUp()
		}
	case *pb.ToPlayer_Tracing:
		*t.trace = trace{on: body.Tracing.GetOn()}
	case *pb.ToPlayer_Hunt:
		t.hunting = body.Hunt.GetId() != 0 && !t.config.Launcher
	case *pb.ToPlayer_TeamState:
		t.hunting = t.hunting && body.TeamState.GetHunting()
	default:
		return
	}
	conn.SetHunting(t.hunting)
}

func (t *transport) pin(conn *link.Conn, hostName string) {
	if t.remember != nil {
		t.remember(home.Host{Key: conn.PeerKey(), Name: hostName, Addrs: []netip.AddrPort{conn.Addr()}})
	}
}

// verify accepts the expected key, or any key on first contact.
func (t *transport) verify(host link.Key, from netip.AddrPort) bool {
	if t.host.key.IsZero() || host == t.host.key {
		return true
	}
	if t.reached.IsValid() && from != t.reached {
		return false // another PC at one of the host's other addresses says nothing about the host
	}
	if len(t.strangers) == 0 {
		t.strangerSince = t.platform.Now()
	}
	if len(t.strangers) < len(t.host.addrs) && !slices.Contains(t.strangers, from) {
		t.strangers = append(t.strangers, from)
	}
	return false
}

func (t *transport) addAddrs(addrs []netip.AddrPort) {
	if t.host.add(addrs) {
		t.endpoint.SetAddrs(t.host.addrs)
		t.transmit(t.platform.Now())
	}
}

// hangUp ends the link for good.
func (t *transport) hangUp() {
	if !t.closed {
		t.closed = true
		now := t.platform.Now()
		t.endpoint.Close(now)
		t.follower.Close(now)
		t.impairment.out.release(now.Add(MaxImpairDelay), t.platform.WriteTo) // the goodbye has no later turn
	}
}

// transmit lets the link send, and books its next turn.
func (t *transport) transmit(now time.Time) {
	if next := t.pump(now); !next.IsZero() {
		t.platform.FlushAt(next)
	}
}

// pump lets the link send, and returns when it next must.
func (t *transport) pump(now time.Time) (next time.Time) {
	t.uplink.urgent = false
	im := &t.impairment
	im.in.release(now, func(datagram []byte, from netip.AddrPort) { t.dispatch(now, from, datagram) })
	im.out.release(now, t.platform.WriteTo)
	if t.closed {
		return time.Time{}
	}
	t.uplink.feed(now)
	t.trace.report(now, t.uplink.open)
	followAt := t.follow(now)
	t.watchHost(now)
	awayAt := t.watchGame(now)
	return timing.Earliest(t.endpoint.Flush(now), followAt, awayAt, im.in.next(), im.out.next())
}

// watchHost notices a host that has moved, fallen silent, or been replaced by another.
func (t *transport) watchHost(now time.Time) {
	conn := t.uplink.open
	t.noticeMove(conn)
	silent := conn != nil && (now.Sub(conn.LastHeard()) >= silentAfter || now.Sub(conn.LastAcked()) >= unheardAfter)
	if silent != t.silent {
		t.silent = silent
		kind := linkHeard
		if silent {
			kind = linkSilent
		}
		t.inbox.add(arrival{kind: kind})
		t.events.signal()
	}
	switch {
	case conn != nil && conn.LastHeard().After(t.strangerSince):
		t.strangers = nil
	case len(t.follower.Desks()) > 0: // the team may yet turn up elsewhere
	case len(t.strangers) == len(t.host.addrs), len(t.strangers) > 0 && now.Sub(t.strangerSince) >= strangerWait:
		t.hangUp()
		t.inbox.add(arrival{kind: wrongHost})
		t.events.signal()
	}
}

// watchGame tells the host when the game stops and resumes polling. It returns
// when the game will have stopped, if it does not poll before.
func (t *transport) watchGame(now time.Time) (awayAt time.Time) {
	if t.hunting {
		awayAt = t.polled.Add(link.QuietAfter)
	}
	away := t.hunting && !now.Before(awayAt)
	if away != t.away && t.uplink.open != nil {
		message := pb.Encode(&pb.ToHost{Body: &pb.ToHost_Attention{Attention: &pb.Attention{Away: away}}})
		if t.uplink.open.Send(link.Control, nil, message) == nil {
			t.away = away
		}
	}
	if away {
		return time.Time{}
	}
	return awayAt
}
