// Package discovery finds the Lamplight hosts that this PC can reach.
//
// No one way crosses every VPN, so a search takes several at once: mDNS, a
// broadcast on each network, and a paced sweep of Tailscale's peers, of a small
// tunnel's subnet, of the hosts joined before and of the PCs whose replies this
// PC's firewall has dropped. All end in the same probe, and
// only a host that answers is listed: once, by its key, at an address that
// answered. It is then probed each second, and leaves the list when it falls silent.
//
// What a host says about itself here is unproven. Pass [Host.Key] on when
// joining, so that the handshake checks it.
package discovery

import (
	"context"
	"log/slog"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// findFor is one whole mDNS browse, and three chances for a probe.
	findFor = 3 * time.Second
	// reopenAfter is the wait for an address that is not there yet, such as a VPN's.
	reopenAfter = 2 * time.Second
)

// Options says where to look. The zero value looks on every network.
type Options struct {
	// Listen is the ADDRESS:PORT that this PC would host on. A specific address
	// limits the search to its network; a loopback one keeps every socket on
	// loopback and finds the hosts on nearby ports. The port is never bound.
	// Empty means $LAMPLIGHT_LISTEN, if that is set.
	Listen string
	// Home adds the hosts joined before, wherever they are. It may be nil.
	Home *home.Folder
	// Log hears why a search cannot run. It may be nil.
	Log *slog.Logger
}

// Host is a host that answered.
type Host struct {
	Key     link.Key
	Name    string
	Address netip.AddrPort
	Build   string
	Players int
	// Ping is the round trip of the newest probe.
	Ping time.Duration
}

// Watch searches until ctx ends, and then closes the channel. It sends the whole
// list, ordered by name: empty at first, then on each change. A slow reader gets
// only the newest list. While the search cannot run, Watch keeps trying.
func Watch(ctx context.Context, options Options) <-chan []Host {
	lists := make(chan []Host, 1)
	lists <- nil
	publish := func(hosts []Host) {
		select {
		case <-lists:
		default:
		}
		lists <- hosts
	}
	go func() {
		defer close(lists)
		for first := true; ctx.Err() == nil; first = false {
			if err := search(ctx, options, publish); err != nil && first && options.Log != nil {
				options.Log.Warn("cannot look for hosts yet", "cause", err)
			}
			timing.Sleep(ctx, reopenAfter)
		}
	}()
	return lists
}

// Find searches until ctx ends, or for three seconds if it has no deadline, and
// returns the hosts that are answering then. Finding none is not an error.
func Find(ctx context.Context, options Options) ([]Host, error) {
	if _, bounded := ctx.Deadline(); !bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, findFor)
		defer cancel()
	}
	var found []Host
	err := search(ctx, options, func(hosts []Host) { found = hosts })
	return found, err
}
