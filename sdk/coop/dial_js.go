package coop

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"syscall/js"

	"github.com/coder/websocket"

	"github.com/lamplight-coop/lamplight/internal/words"
)

// openSocket opens none, since a browser has no UDP. It refuses a host that the
// browser would, because the browser would not say so.
func openSocket(_ *net.UDPAddr, host []netip.AddrPort) (*net.UDPConn, error) {
	page := js.Global().Get("location")
	secure := page.Truthy() && page.Get("protocol").String() == "https:"
	if secure && !slices.ContainsFunc(host, func(addr netip.AddrPort) bool { return addr.Addr().IsLoopback() }) {
		return nil, words.Error("client.secure_page")
	}
	return nil, nil
}

// seek finds nothing without UDP.
func (*network) seek(context.Context) {}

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
