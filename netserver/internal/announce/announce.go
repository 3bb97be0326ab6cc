// Package announce tells the networks that a host is on where to find it: by
// mDNS, and through the addresses of its invite link.
package announce

import (
	"context"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/grandcat/zeroconf"

	"github.com/lamplight-coop/lamplight/internal/hostport"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

// checkEvery is how soon a VPN that comes up later is announced on.
const checkEvery = 2 * time.Second

// Config describes the host.
type Config struct {
	// Listen is the game socket's address, as bound.
	Listen netip.AddrPort
	Key    link.Key
	Name   string
	Build  string
	// Moved, if set, is given the link's addresses before Start returns, and whenever they change.
	Moved func([]netip.AddrPort)
	// Log may be nil.
	Log *slog.Logger
}

// Announcer answers mDNS queries until it is closed.
type Announcer struct {
	config    Config
	stop      context.CancelFunc
	done      chan struct{}
	addresses atomic.Pointer[[]netip.AddrPort]
	stranded  atomic.Bool

	// Only run touches these.
	server   *zeroconf.Server
	networks []netif.Network
	warned   bool
	relay    *broadcastRelay
}

// Start announces a host, and follows the networks as they change. It cannot
// fail: a host without mDNS is still reached by its link, so trouble is logged
// and tried again. For a loopback address it opens no socket.
func Start(config Config) *Announcer {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	ctx, stop := context.WithCancel(context.Background())
	a := &Announcer{config: config, stop: stop, done: make(chan struct{})}
	a.setAddresses(hostport.Addresses(config.Listen), netif.List(config.Listen.Addr()))
	go a.run(ctx)
	return a
}

// Addresses is the function of that name as of the last look at the networks, and
// costs no look of its own.
func (a *Announcer) Addresses() []netip.AddrPort { return slices.Clone(*a.addresses.Load()) }

// Stranded is the function of that name as of the same look.
func (a *Announcer) Stranded() bool { return a.stranded.Load() }

// Close withdraws the announcement. It may be called more than once.
func (a *Announcer) Close() {
	a.stop()
	<-a.done
}

func (a *Announcer) run(ctx context.Context) {
	defer close(a.done)
	if a.config.Listen.Addr().IsLoopback() {
		return
	}
	defer a.withdraw()
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for {
		a.follow()
		checked := time.Now()
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if netif.Slept(checked, time.Now()) {
			// The networks may look the same, yet have forgotten this PC's multicast groups.
			a.withdraw()
		}
	}
}

// setAddresses passes a change on, and warns of a link that leads no friend here.
func (a *Announcer) setAddresses(addresses []netip.AddrPort, networks []netif.Network) {
	stranded := hostport.Stranded(networks, a.config.Listen)
	wasStranded, before := a.stranded.Swap(stranded), a.addresses.Swap(&addresses)
	if before != nil && slices.Equal(*before, addresses) && stranded == wasStranded {
		return
	}
	if stranded {
		a.config.Log.Warn("this PC has no network address, so friends may not get in by the invite link; "+
			"switch the VPN or the network on, and the link will change", "addresses", addresses)
	} else if before != nil {
		a.config.Log.Info("this PC's networks have changed", "addresses", addresses)
	}
	if a.config.Moved != nil {
		a.config.Moved(addresses)
	}
}

// follow registers afresh when the networks differ, since zeroconf reads them only once.
func (a *Announcer) follow() {
	all := netif.List(a.config.Listen.Addr())
	if a.config.Listen.Addr().Unmap().IsUnspecified() {
		a.setAddresses(hostport.Best(slices.Clone(all), a.config.Listen), all)
	}
	networks, interfaces := netif.Multicast(all)
	if slices.EqualFunc(networks, a.networks, sameNetwork) {
		return
	}
	a.withdraw()
	if len(networks) == 0 {
		return
	}
	a.relay = startRelay(a.config.Listen, networks[0])
	var addresses []string
	for _, network := range networks {
		addresses = append(addresses, network.Prefix.Addr().String())
	}
	// A host name of our own keeps clear of the system's responder, which owns the PC's.
	id := beacon.Instance(a.config.Key)
	port := int(a.config.Listen.Port())
	server, err := zeroconf.RegisterProxy(id, beacon.Service, beacon.Domain, port, id, addresses, a.text(), interfaces)
	if err != nil {
		if !a.warned {
			a.config.Log.Warn("friends may not see this host in their list; send them the invite link", "cause", err)
		}
		a.warned = true
		return
	}
	a.server, a.networks, a.warned = server, networks, false
}

func (a *Announcer) withdraw() {
	if a.server != nil {
		a.server.Shutdown()
	}
	if a.relay != nil {
		a.relay.close()
	}
	a.server, a.networks, a.relay = nil, nil, nil
}

// text returns the TXT strings in the zone-file spelling that zeroconf takes.
func (a *Announcer) text() []string {
	text := beacon.TXT(beacon.Info{Key: a.config.Key, Name: a.config.Name, Build: a.config.Build})
	for i := range text {
		text[i] = strings.ReplaceAll(text[i], `\`, `\\`)
	}
	return text
}

func sameNetwork(a, b netif.Network) bool {
	return a.Interface.Index == b.Interface.Index && a.Prefix == b.Prefix
}
