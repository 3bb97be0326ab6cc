package coop

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// socketBuffer holds a snapshot's burst.
	socketBuffer = 1 << 20
	// lingerFor is how long Close waits for the host to confirm what was sent.
	lingerFor = time.Second
)

// Dial starts connecting to a host, and keeps at it until Close. It reads the
// data folder and may look a name up, so call it outside the frame.
func Dial(config Config) (*Client, error) {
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
	if err != nil {
		return nil, err
	}
	local, err := host.localAddr(config.Listen)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	_ = socket.SetReadBuffer(socketBuffer) // a smaller one only costs resends

	u := &udp{socket: socket, home: config.Home}
	u.timer = time.AfterFunc(time.Hour, u.tick)
	u.client, err = newClient(config, host, Platform{
		PrivateKey: config.Home.Identity().Private, Now: time.Now, Rand: rand.Reader, WriteTo: u.write, FlushAt: u.arm,
	})
	if err != nil {
		u.timer.Stop()
		return nil, errors.Join(err, socket.Close())
	}
	u.client.udp = u
	ctx, stop := context.WithCancel(context.Background())
	u.stopSeeking = stop
	if strings.TrimSpace(config.Host) == "" {
		lastPort := host.addrs[0].Port()
		u.busy.Go(func() { u.seek(ctx, local, lastPort) })
	}
	u.busy.Go(u.read)
	u.client.Flush()
	return u.client, nil
}

// udp is the Platform that Dial supplies: one socket, one reader and one timer.
type udp struct {
	client   *Client
	socket   *net.UDPConn
	home     *home.Folder
	timer    *time.Timer
	deadline time.Time // what timer is set for; guarded by client.mu
	busy     sync.WaitGroup

	stopSeeking context.CancelFunc
}

func (u *udp) write(datagram []byte, to netip.AddrPort) {
	_, _ = u.socket.WriteToUDPAddrPort(datagram, to) // a failed write is a lost datagram
}

// arm only moves the timer closer; firing early is harmless.
func (u *udp) arm(next time.Time) {
	if u.deadline.IsZero() || next.Before(u.deadline) {
		u.deadline = next
		u.timer.Reset(time.Until(next))
	}
}

func (u *udp) tick() {
	u.client.mu.Lock()
	defer u.client.mu.Unlock()
	u.deadline = time.Time{}
	u.client.transmit(time.Now())
}

func (u *udp) read() {
	buffer := make([]byte, link.MaxDatagram+1)
	for {
		n, from, err := u.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // about one datagram, such as Windows refusing a long one
		}
		u.client.mu.Lock()
		now := time.Now()
		u.client.receive(now, netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), buffer[:n])
		u.client.transmit(now)
		u.client.mu.Unlock()
	}
}

// remember pins the host's key, off the link's goroutine. If the folder cannot
// be written, this run still holds the key, and the next meets the host afresh.
func (u *udp) remember(host home.Host) {
	u.busy.Go(func() { _ = u.home.Remember(host) })
}

func (u *udp) linger() {
	for start := time.Now(); u.client.Unsent() > 0 && time.Since(start) < lingerFor; {
		time.Sleep(2 * time.Millisecond)
	}
}

func (u *udp) close() {
	u.stopSeeking()
	u.timer.Stop()
	_ = u.socket.Close()
	u.busy.Wait()
}
