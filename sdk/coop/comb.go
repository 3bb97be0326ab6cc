//go:build !js

package coop

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

const (
	// combAfter gives the search's cheaper ways their chance.
	combAfter = 400 * time.Millisecond
	// combBurst addresses in each combPace make 400 a second, as in a search.
	combPace, combBurst = 20 * time.Millisecond, 8
	// combPatience is a round trip on a slow VPN.
	combPatience = time.Second
	// The pause between two passes doubles from combPatience up to lastCombPause.
	lastCombPause = time.Minute
)

// comb tries the host's TCP port at the addresses around the one that it had, until ctx ends. It is
// for a client that no broadcast can help: one that has no UDP, or whose firewall drops the replies.
func (n *network) comb(ctx context.Context, host quarry) {
	for wait := combAfter; host.lost.IsValid() && timing.Sleep(ctx, wait); wait = min(max(2*wait, combPatience), lastCombPause) {
		var tries sync.WaitGroup
		for i, addr := range n.around(host.lost.Addr()) {
			if i%combBurst == 0 && !timing.Sleep(ctx, combPace) {
				break
			}
			tries.Go(func() {
				if at := netip.AddrPortFrom(addr, host.lost.Port()); n.accepts(ctx, at) {
					n.suggest(host.key, at) // the handshake tells whether it is the host
				}
			})
		}
		tries.Wait()
	}
}

func (n *network) around(lost netip.Addr) []netip.Addr {
	n.mu.Lock()
	overTCP := n.overTCP
	n.mu.Unlock()
	for _, network := range netif.List(netip.Addr{}) {
		if addrs := network.Around(lost); len(addrs) > 0 && (overTCP || len(netif.Firewalled([]netif.Network{network})) > 0) {
			return addrs
		}
	}
	return nil
}

// accepts reports whether anything listens on the TCP port after addr.
func (n *network) accepts(ctx context.Context, addr netip.AddrPort) bool {
	ctx, cancel := context.WithTimeout(ctx, combPatience)
	defer cancel()
	conn, err := n.dialer().DialContext(ctx, "tcp", netip.AddrPortFrom(addr.Addr(), addr.Port()+1).String())
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}
