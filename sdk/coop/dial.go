package coop

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// lingerFor is how long Close waits for the host to confirm what was sent.
const lingerFor = time.Second

// Dial starts connecting to a host, and keeps at it until Close. It reads the
// data folder and may look a name up, so call it outside the frame.
//
// The link runs over UDP, and over WebSocket while UDP does not get through. In a
// browser it always runs over WebSocket.
func Dial(config Config) (*Client, error) { return dial(config, nil) }

// dial is Dial, for a bridge if there is a past.
func dial(config Config, from *past) (*Client, error) {
	var err error
	if config.Home == nil {
		if config.Home, err = home.Open(""); err != nil {
			return nil, err
		}
	}
	if !config.Launcher {
		config.Name = cmp.Or(config.Name, os.Getenv("LAMPLIGHT_NAME"))
		config.Listen = cmp.Or(config.Listen, os.Getenv("LAMPLIGHT_LISTEN"))
	}
	if err = config.check(); err != nil {
		return nil, err
	}
	host, err := config.target()
	if host, err = from.target(host, err); err != nil {
		return nil, err
	}
	n := &network{home: config.Home, tunnels: map[netip.AddrPort]*tunnel{}}
	if n.local, err = host.localAddr(config.Listen); err != nil {
		return nil, err
	}
	client, err := newClient(config, host, Platform{
		PrivateKey: config.Home.Identity().Private, Now: time.Now, Rand: rand.Reader, WriteTo: n.write, FlushAt: n.arm,
	})
	if err != nil {
		return nil, err
	}
	if from != nil {
		from.restore(client)
	}
	if n.socket, err = openSocket(n.local, host.addrs); err != nil {
		return nil, err
	}
	client.network, client.transport.remember = n, n.remember
	n.mu, n.transport, n.timer = client.mu, client.transport, time.AfterFunc(time.Hour, n.tick)
	ctx, stop := context.WithCancel(context.Background())
	n.stop = stop
	if n.socket != nil {
		n.answered = time.Now() // UDP gets a head start
		n.widens = config.Listen == "" && n.local.IP.IsLoopback()
		n.busy.Go(func() { n.seek(ctx) })
		n.busy.Go(func() { n.read(n.socket) })
	}
	n.busy.Go(func() { n.fallBack(ctx) })
	client.Flush()
	return client, nil
}

// network is the Platform that Dial supplies: one socket, one reader and one
// timer, and tunnels while the socket is of no use.
type network struct {
	mu        *sync.Mutex // the client's
	transport *transport
	local     *net.UDPAddr
	socket    *net.UDPConn // nil in a browser
	widens    bool         // socket is on loopback only because the first host was
	home      *home.Folder
	timer     *time.Timer
	busy      sync.WaitGroup
	stop      context.CancelFunc

	// These need mu.
	deadline time.Time // what timer is set for
	tunnels  map[netip.AddrPort]*tunnel
	answered time.Time // when the host was last known to hear and be heard
	overTCP  bool
	wide     *net.UDPConn // for the addresses that socket cannot reach

	remembered chan struct{} // closed once the last host is written
}

func (n *network) write(datagram []byte, to netip.AddrPort) {
	if t := n.tunnels[to]; t != nil && t.carrying != nil {
		t.carrying.send(datagram)
	} else if socket := n.socketFor(to); socket != nil {
		_, _ = socket.WriteToUDPAddrPort(datagram, to) // a failed write is a lost datagram
	}
}

// socketFor needs mu. A client whose host is on this PC keeps to loopback until its team may be elsewhere.
func (n *network) socketFor(to netip.AddrPort) *net.UDPConn {
	if !n.widens || to.Addr().IsLoopback() && to.Addr().Is4() == (n.local.IP.To4() != nil) {
		return n.socket
	}
	if n.wide == nil && !n.transport.closed {
		if n.wide, _ = openSocket(&net.UDPAddr{}, nil); n.wide != nil { // the next datagram tries again
			wide := n.wide
			n.busy.Go(func() { n.read(wide) })
		}
	}
	return n.wide
}

// arm only moves the timer closer; firing early is harmless.
func (n *network) arm(next time.Time) {
	if n.deadline.IsZero() || next.Before(n.deadline) {
		n.deadline = next
		n.timer.Reset(time.Until(next))
	}
}

func (n *network) tick() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.deadline = time.Time{}
	n.transport.transmit(time.Now())
}

func (n *network) read(socket *net.UDPConn) {
	buffer := make([]byte, link.MaxDatagram+1)
	for {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // about one datagram, such as Windows refusing a long one
		}
		if nonce, _, ok := beacon.ParseReply(buffer[:size]); ok {
			n.probeAnswered(nonce)
		} else {
			n.receive(netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), buffer[:size], false)
		}
	}
}

func (n *network) receive(from netip.AddrPort, datagram []byte, byTCP bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	now := time.Now()
	n.transport.receive(now, from, datagram)
	// The link has changed carrier once it runs both ways by the new one.
	if conn := n.transport.uplink.open; byTCP != n.overTCP && conn != nil {
		if t := n.tunnels[conn.Addr()]; byTCP == (t != nil && t.carrying != nil) {
			n.overTCP = byTCP
			n.transport.events.signal()
		}
	}
	n.transport.transmit(now)
}

// remember pins the host's key, off the link's goroutine and in the order of the calls. If the folder cannot
// be written, this run still holds the key, and the next meets the host afresh.
func (n *network) remember(host home.Host) {
	earlier, done := n.remembered, make(chan struct{})
	n.remembered = done
	n.busy.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		_ = n.home.Remember(host)
	})
}

func (n *network) unsent() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.transport.uplink.unsent()
}

func (n *network) linger() {
	for start := time.Now(); n.unsent() > 0 && time.Since(start) < lingerFor; {
		time.Sleep(2 * time.Millisecond)
	}
}

func (n *network) close() {
	n.stop()
	n.timer.Stop()
	if n.socket != nil {
		_ = n.socket.Close()
	}
	n.mu.Lock()
	if n.wide != nil {
		_ = n.wide.Close()
	}
	n.mu.Unlock()
	n.busy.Wait()
}
