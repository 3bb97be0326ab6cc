package hub

import (
	"net/netip"
	"slices"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// SetAddrs gives the addresses that this PC has now. Every player who has been let in is told, now or on arriving.
func (h *Hub) SetAddrs(addrs []netip.AddrPort) {
	h.version++
	h.admission.addrs = succession.Strings(slices.DeleteFunc(slices.Clone(addrs), func(addr netip.AddrPort) bool { return addr.Addr().IsLoopback() }))
	for _, p := range h.conns.admitted {
		h.admission.tellAddrs(p)
	}
}

func (a *admission) tellAddrs(p *peer) {
	if len(a.addrs) > 0 {
		a.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_HostAddrs{HostAddrs: &pb.HostAddrs{Addrs: a.addrs}}})
	}
}
