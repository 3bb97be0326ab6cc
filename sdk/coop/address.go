package coop

import (
	"net/netip"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// noticeMove takes up the address to which the link has followed its host. The game hears of the
// stall as of any outage, however short it was.
func (t *transport) noticeMove(conn *link.Conn) {
	if conn == nil || conn.Addr() == t.answered {
		return
	}
	t.answered, t.reached = conn.Addr(), conn.Addr()
	t.learn(conn, []netip.AddrPort{conn.Addr()})
	if conn != t.welcomed {
		return
	}
	t.pin(conn, "")
	if !t.silent {
		t.silent = true
		t.inbox.add(arrival{kind: linkSilent})
		t.events.signal()
	}
}

// hearAddrs keeps the host's own list for when the address in use fails. A host on this PC stays on loopback.
func (t *transport) hearAddrs(conn *link.Conn, told *pb.HostAddrs) {
	if !conn.Addr().Addr().IsLoopback() {
		t.learn(conn, succession.Addrs(told.GetAddrs()))
	}
}

// learn adds to the addresses of the host at the other end of conn.
func (t *transport) learn(conn *link.Conn, addrs []netip.AddrPort) {
	if t.host.add(addrs) {
		t.endpoint.SetAddrs(t.host.addrs)
	}
	if t.standby != nil && conn == t.welcomed {
		t.standby.rules.Readdress(append([]netip.AddrPort{conn.Addr()}, t.host.addrs...))
	}
}
