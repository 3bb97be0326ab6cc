//go:build !js

package coop

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

const (
	// seekAfter is how long a host may be out before a search for it. That leaves the
	// search over two seconds before the team would vote for another host.
	seekAfter = link.QuietAfter
	// seekEvery is how soon a search ends once the host is back.
	seekEvery = 250 * time.Millisecond
	// linkLocalAfter gives an address that teammates could use too the chance to be found first.
	linkLocalAfter = time.Second
)

// quarry is a host to search for. The zero value is none.
type quarry struct {
	key link.Key
	// listen keeps the search to the networks that the client may use.
	listen string
	// lost is where it last answered, if it has.
	lost netip.AddrPort
}

// seek looks for the host whenever it does not answer, until ctx ends: its address may have changed.
func (n *network) seek(ctx context.Context) {
	for wait := seekAfter; timing.Sleep(ctx, wait); {
		var missing quarry
		if missing, wait = n.missingHost(); !missing.key.IsZero() {
			n.search(ctx, missing)
		}
	}
}

// search gives the client each address at which the host may be, until it is back or the team has moved.
func (n *network) search(ctx context.Context, host quarry) {
	ctx, stop := context.WithCancel(ctx)
	var combing sync.WaitGroup
	defer combing.Wait()
	defer stop()
	combing.Go(func() { n.comb(ctx, host) })
	lists := discovery.Watch(ctx, discovery.Options{Listen: host.listen, Home: n.home})
	var hosts []discovery.Host
	for began, open := time.Now(), true; open; {
		select {
		case hosts, open = <-lists:
		case <-time.After(seekEvery):
		}
		for _, found := range hosts {
			if found.Key == host.key && (!found.Address.Addr().IsLinkLocalUnicast() || time.Since(began) >= linkLocalAfter) {
				n.suggest(host.key, found.Address)
			}
		}
		if missing, _ := n.missingHost(); missing != host {
			stop()
		}
	}
}

func (n *network) suggest(key Key, addr netip.AddrPort) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.transport.host.key == key {
		n.transport.addAddrs([]netip.AddrPort{addr})
	}
}

// missingHost returns the host if it is to be searched for, and when to ask again.
func (n *network) missingHost() (host quarry, wait time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	t := n.transport
	if wait = seekAfter - n.silence(); wait > 0 {
		return quarry{}, wait
	}
	lastJoined := strings.TrimSpace(t.config.Host) == ""
	byKey := lastJoined || t.host.secret != nil || !t.config.HostKey.IsZero() || t.answered.IsValid()
	if t.closed || !byKey || len(t.host.addrs) == 0 {
		return quarry{}, seekAfter
	}
	host = quarry{key: t.host.key, listen: t.config.Listen, lost: t.answered}
	first := t.host.addrs[0]
	switch {
	case !n.local.IP.IsLoopback() || n.widens && !cmp.Or(t.answered, first).Addr().IsLoopback():
	case lastJoined:
		host.listen = netip.AddrPortFrom(n.local.AddrPort().Addr().Unmap(), first.Port()).String()
	case n.widens && t.host.secret != nil && !t.answered.IsValid() && slices.Contains(beacon.Ports(), first.Port()):
		// The link may be from a host that had no network when it made it.
	default:
		host = quarry{} // a host on this PC keeps its address
	}
	return host, seekEvery
}
