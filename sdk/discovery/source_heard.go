package discovery

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

const (
	// heardEvery lists a host behind this PC's firewall nearly as soon as any other.
	heardEvery = 250 * time.Millisecond
	// firewallEvery is how often the networks and the firewall are looked at again.
	firewallEvery = 3 * time.Second
)

// followHeard reports the PCs that have been heard on the networks where this PC's firewall drops
// the replies to a broadcast, whenever they differ. A host that has tried to reply is among them,
// and the firewall passes its reply to a probe of its own.
func followHeard(ctx context.Context, listen netip.Addr, report chan<- []netip.Addr) {
	var last []netip.Addr
	for ctx.Err() == nil {
		firewalled := netif.Firewalled(netif.List(listen))
		for range firewallEvery / heardEvery {
			var heard []netip.Addr
			if len(firewalled) > 0 {
				heard = netif.Heard(firewalled)
			}
			if !slices.Equal(heard, last) {
				last = heard
				deliver(ctx, report, heard)
			}
			timing.Sleep(ctx, heardEvery)
		}
	}
}
