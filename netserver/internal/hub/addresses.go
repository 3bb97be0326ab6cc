package hub

import (
	"iter"
	"net/netip"
)

// Addresses yields where each link is, and whether its player has been let in.
func (h *Hub) Addresses() iter.Seq2[netip.AddrPort, bool] {
	return func(yield func(netip.AddrPort, bool) bool) {
		for _, peers := range [][]*peer{h.conns.strangers, h.conns.admitted} {
			for _, p := range peers {
				if !yield(p.conn.Addr(), p.stage == admitted) {
					return
				}
			}
		}
	}
}
