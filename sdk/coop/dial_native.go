//go:build !js

package coop

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/coder/websocket"
)

// socketBuffer holds a snapshot's burst.
const socketBuffer = 1 << 20

func openSocket(local *net.UDPAddr, _ []netip.AddrPort) (*net.UDPConn, error) {
	socket, err := net.ListenUDP("udp", local)
	if err == nil {
		_ = socket.SetReadBuffer(socketBuffer) // a smaller one only costs resends
	}
	return socket, err
}

func lookUp(ctx context.Context, name string) ([]netip.Addr, error) {
	return net.DefaultResolver.LookupNetIP(ctx, "ip", name)
}

// dialer sends from the UDP socket's address.
func (n *network) dialer() *net.Dialer {
	var dialer net.Dialer
	if n.local.IP != nil && !n.local.IP.IsUnspecified() && !n.widens {
		dialer.LocalAddr = &net.TCPAddr{IP: n.local.IP, Zone: n.local.Zone}
	}
	return &dialer
}

// dialWebSocket uses no proxy and follows no redirect.
func (n *network) dialWebSocket(ctx context.Context, route url.URL, _ Key) (*websocket.Conn, error) {
	transport := &http.Transport{DialContext: n.dialer().DialContext, MaxResponseHeaderBytes: 8 << 10}
	defer transport.CloseIdleConnections()
	conn, _, err := websocket.Dial(ctx, route.String(), &websocket.DialOptions{HTTPClient: &http.Client{ //nolint:bodyclose // the library does
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}})
	return conn, err
}
