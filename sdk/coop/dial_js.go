package coop

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"

	"github.com/coder/websocket"
)

// A browser has no UDP, and so no search for a host either.

func listenUDP(*net.UDPAddr) (*net.UDPConn, error) { return nil, nil }

func (*network) seek(context.Context, uint16) {}

func lookUp(_ context.Context, name string) ([]netip.Addr, error) {
	if name != "localhost" {
		return nil, errors.New("a page cannot look a name up")
	}
	return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}, nil
}

// dialWebSocket names the host's key, which a host asks of a page from another site.
func (*network) dialWebSocket(ctx context.Context, route url.URL, host Key) (*websocket.Conn, error) {
	if !host.IsZero() {
		route.RawQuery = url.Values{"host": {host.String()}}.Encode()
	}
	conn, _, err := websocket.Dial(ctx, route.String(), nil)
	return conn, err
}
