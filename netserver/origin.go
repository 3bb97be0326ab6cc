package netserver

import (
	"net/http"
	"net/netip"
	"net/url"

	"github.com/lamplight-coop/lamplight/proto/link"
)

// mayLink keeps the sites that a player happens to visit from reaching, through
// the player's browser, a host on their PC or VPN. A program sends no Origin. A
// page must come from the player's PC or the host's, or else know the host's key,
// which only an invite link can have told it.
func mayLink(r *http.Request, host link.Key) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || r.URL.Query().Get("host") == host.String() {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	from, known := literal(page.Host)
	dialled, _ := literal(r.Host)
	return known && (from.IsLoopback() || from == dialled)
}

// literal reads the address in host[:port]. It refuses any name but localhost,
// because a site can point its own name at whatever address it likes.
func literal(hostPort string) (netip.Addr, bool) {
	name := (&url.URL{Host: hostPort}).Hostname()
	if name == "localhost" {
		return netip.IPv6Loopback(), true
	}
	addr, err := netip.ParseAddr(name)
	return addr, err == nil
}
