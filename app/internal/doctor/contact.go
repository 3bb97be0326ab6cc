package doctor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"syscall"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// probeEvery gives a lossy path a dozen chances.
	probeEvery = 250 * time.Millisecond
	// maxAnswer is many times a host's description of itself.
	maxAnswer = 4 << 10
	// maxText bounds a name or a build in a report.
	maxText = 64
	// errWindowsRefused is WSAECONNREFUSED, which Go does not match with ECONNREFUSED.
	errWindowsRefused = syscall.Errno(10061)
	// errWindowsNoRoute is WSAENETUNREACH.
	errWindowsNoRoute = syscall.Errno(10051)
)

// contact is what came of trying one of the host's addresses.
type contact struct {
	addr     netip.AddrPort
	udp, tcp *beacon.Info // nil where no host answered
	ping     time.Duration
	// closed says that a PC is there, and that nothing listens on its TCP port.
	closed bool
	// from is where the reply by UDP came from.
	from netip.AddrPort
	// forbidden and unroutable say why this PC would not send by UDP.
	forbidden, unroutable bool
}

func (c *contact) tcpAddr() netip.AddrPort {
	return netip.AddrPortFrom(c.addr.Addr(), c.addr.Port()+1)
}

func contactAll(ctx context.Context, listen netip.Addr, addrs []netip.AddrPort) []contact {
	ctx, cancel := context.WithTimeout(ctx, contactPatience)
	defer cancel()
	contacts := make([]contact, len(addrs))
	var tries sync.WaitGroup
	for i := range contacts {
		c := &contacts[i]
		c.addr = addrs[i]
		if ip := c.addr.Addr(); ip.Is6() && ip.IsLinkLocalUnicast() && ip.Zone() == "" {
			tries.Go(func() { c.askOnUnknownAdapter(ctx, listen) })
			continue
		}
		tries.Go(func() { c.askByUDP(ctx, listen) })
		tries.Go(func() { c.tryTCP(ctx, listen) })
	}
	tries.Wait()
	return contacts
}

// askOnUnknownAdapter is for a link's link-local address. TCP must be told the adapter, which a reply by UDP names.
func (c *contact) askOnUnknownAdapter(ctx context.Context, listen netip.Addr) {
	if c.askByUDP(ctx, listen); c.udp != nil && sameAddr(c.from, c.addr) {
		c.addr = c.from
	}
	c.tryTCP(ctx, listen)
}

func (c *contact) tryTCP(ctx context.Context, listen netip.Addr) {
	var err error
	c.tcp, err = askByTCP(ctx, listen, c.tcpAddr())
	c.closed = errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, errWindowsRefused)
}

// askByUDP leaves its socket unconnected, since a host with several addresses
// may answer from another than it was asked at.
func (c *contact) askByUDP(ctx context.Context, listen netip.Addr) {
	addr := c.addr
	if addr.Addr().IsLoopback() && listen.IsUnspecified() {
		listen = addr.Addr()
	}
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(localFor(listen)))
	if err != nil {
		return
	}
	defer socket.Close()
	sent := map[beacon.Nonce]time.Time{}
	buffer := make([]byte, link.MaxDatagram)
	for ctx.Err() == nil {
		var nonce beacon.Nonce
		_, _ = rand.Read(nonce[:]) // It never fails.
		sent[nonce] = time.Now()
		_, err := socket.WriteToUDPAddrPort(beacon.Probe(nil, nonce), addr)
		c.forbidden = errors.Is(err, syscall.EPERM)
		c.unroutable = errors.Is(err, syscall.ENETUNREACH) || errors.Is(err, errWindowsNoRoute)
		next := time.Now().Add(probeEvery)
		_ = socket.SetReadDeadline(next)
		for time.Now().Before(next) {
			size, from, _ := socket.ReadFromUDPAddrPort(buffer)
			echoed, info, ok := beacon.ParseReply(buffer[:max(size, 0)])
			if at, asked := sent[echoed]; ok && asked {
				c.udp, c.ping, c.from = &info, time.Since(at), netip.AddrPortFrom(from.Addr().Unmap(), from.Port())
				return
			}
		}
	}
}

// askByTCP uses no proxy and follows no redirect.
func askByTCP(ctx context.Context, listen netip.Addr, addr netip.AddrPort) (*beacon.Info, error) {
	var dialer net.Dialer
	if local := localFor(listen); local.IsValid() {
		dialer.LocalAddr = net.TCPAddrFromAddrPort(local)
	}
	route := url.URL{Scheme: "http", Host: addr.String(), Path: "/v1/host"}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, route.String(), nil)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true, MaxResponseHeaderBytes: maxAnswer}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var host struct {
		Key         link.Key
		Name, Build string
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&host); err != nil || host.Key.IsZero() {
		return nil, errors.New("another program answers on the port")
	}
	return &beacon.Info{Key: host.Key, Name: label.Safe(host.Name, maxText), Build: label.Safe(host.Build, maxText)}, nil
}
