package discovery

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/netip"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// knownEvery is how often the data folder is read for hosts joined meanwhile.
const knownEvery = 10 * time.Second

// A source suggests addresses where a host may be, until ctx ends. It repeats
// a suggestion for as long as it holds.
type source func(ctx context.Context, suggest func(netip.AddrPort))

// sourcesFor returns the ways of searching that keep within listen's networks.
func sourcesFor(listen netip.AddrPort) []source {
	switch address := listen.Addr(); {
	case address.IsLoopback():
		return []source{thisPC(address, listen.Port())}
	case address.IsUnspecified():
		return []source{mdns(address), thisPC(netip.AddrFrom4([4]byte{127, 0, 0, 1}), listen.Port())}
	default:
		return []source{mdns(address)}
	}
}

// search drives a table and a schedule with sockets, the clock and the sources
// until ctx ends. It calls publish on its own goroutine, and fails only at the start.
func search(ctx context.Context, options Options, publish func([]Host)) error {
	listen := netip.AddrPortFrom(netip.IPv4Unspecified(), invite.DefaultPort)
	if text := cmp.Or(options.Listen, os.Getenv("LAMPLIGHT_LISTEN")); text != "" {
		var err error
		if listen, err = netif.ParseListen(text); err != nil {
			return err
		}
	}
	opened, err := openSockets(listen.Addr())
	if err != nil {
		return err
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	defer opened.close()

	s := &searcher{
		sockets: opened, hosts: newTable(), around: surroundings{listen: listen.Addr()},
		suggestions: make(chan netip.AddrPort), replies: make(chan reply),
		tailnet: make(chan tailscale.Status), known: make(chan []home.Host), heard: make(chan []netip.Addr), changed: make(chan struct{}, 1),
	}
	s.around.networks = netif.List(listen.Addr())
	s.due.around.listen = listen.Addr()
	for _, socket := range opened {
		workers.Go(func() { readReplies(ctx, socket, s.replies) })
	}
	for _, run := range sourcesFor(listen) {
		workers.Go(func() {
			run(ctx, func(address netip.AddrPort) { deliver(ctx, s.suggestions, address) })
		})
	}
	if !listen.Addr().IsLoopback() {
		workers.Go(func() { followTailnet(ctx, s.changed, s.tailnet) })
		workers.Go(func() { followHeard(ctx, listen.Addr(), s.heard) })
	}
	if options.Home != nil {
		workers.Go(func() {
			for ; ctx.Err() == nil; timing.Sleep(ctx, knownEvery) {
				deliver(ctx, s.known, options.Home.Hosts())
			}
		})
	}
	s.run(ctx, publish)
	return nil
}

// searcher is the state of one search. Workers reach it only through its channels.
type searcher struct {
	sockets sockets
	hosts   *table
	due     schedule
	around  surroundings
	ticked  time.Time

	suggestions chan netip.AddrPort
	replies     chan reply
	tailnet     chan tailscale.Status
	known       chan []home.Host
	heard       chan []netip.Addr
	changed     chan struct{} // tells followTailnet that the networks differ
}

func (s *searcher) run(ctx context.Context, publish func([]Host)) {
	rounds := time.NewTicker(probeEvery)
	defer rounds.Stop()
	s.ticked = time.Now()
	s.round(s.ticked)
	var published []Host
	var pace <-chan time.Time // nil while nothing is due
	for {
		if pace == nil && !s.due.idle() {
			pace = time.After(paceEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-pace:
			pace = nil
			s.probe(s.due.next())
		case address := <-s.suggestions:
			if s.hosts.suggest(address, time.Now()) {
				s.due.add(address)
			}
		case s.around.tailnet = <-s.tailnet:
			s.due.see(s.around)
		case s.around.known = <-s.known:
			s.due.see(s.around)
		case s.around.heard = <-s.heard:
			s.due.see(s.around)
		case answer := <-s.replies:
			s.hosts.answered(answer)
		case <-rounds.C:
			s.round(time.Now())
		}
		if list := s.hosts.list(); !slices.Equal(list, published) {
			published = list
			publish(slices.Clone(list))
		}
	}
}

// round follows the networks, and queues the probes of one second.
func (s *searcher) round(now time.Time) {
	networks := netif.List(s.around.listen)
	slept := netif.Slept(s.ticked, now)
	if slept {
		// The PC may have woken somewhere else, so nothing that it heard still holds.
		s.hosts, s.due = newTable(), schedule{around: surroundings{listen: s.around.listen}}
	}
	samePrefix := func(a, b netif.Network) bool { return a.Prefix == b.Prefix }
	if slept || !slices.EqualFunc(networks, s.around.networks, samePrefix) {
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
	s.ticked, s.around.networks = now, networks
	s.due.see(s.around)
	s.due.round(s.hosts.round(now))
}

func (s *searcher) probe(targets []target) {
	for _, to := range targets {
		var nonce beacon.Nonce
		_, _ = rand.Read(nonce[:]) // It never fails.
		s.hosts.probed(nonce, probe{sent: time.Now(), broadcast: to.broadcast})
		s.sockets.send(beacon.Probe(nil, nonce), to)
	}
}

func deliver[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
