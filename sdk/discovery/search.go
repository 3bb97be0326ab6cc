package discovery

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

// maxDatagram is the most that any Lamplight datagram holds.
const maxDatagram = 1200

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

// search drives a table with a socket, the clock and the sources until ctx
// ends. It calls publish on its own goroutine, and fails only at the start.
func search(ctx context.Context, options Options, publish func([]Host)) error {
	listen := netip.AddrPortFrom(netip.IPv4Unspecified(), invite.DefaultPort)
	if options.Listen != "" {
		var err error
		if listen, err = netif.ParseListen(options.Listen); err != nil {
			return err
		}
	}
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(netip.AddrPortFrom(listen.Addr(), 0)))
	if err != nil {
		return fmt.Errorf("look for hosts: %w", err)
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	defer socket.Close()

	suggestions, replies := make(chan netip.AddrPort), make(chan reply)
	workers.Go(func() { readReplies(ctx, socket, replies) })
	for _, run := range sourcesFor(listen) {
		workers.Go(func() {
			run(ctx, func(address netip.AddrPort) { deliver(ctx, suggestions, address) })
		})
	}

	hosts := newTable()
	probe := func(address netip.AddrPort) {
		var nonce beacon.Nonce
		_, _ = rand.Read(nonce[:]) // It never fails.
		hosts.probed(nonce, time.Now())
		// An address that cannot be reached is one that does not answer.
		_, _ = socket.WriteToUDPAddrPort(beacon.Probe(nil, nonce), address)
	}
	ticker := time.NewTicker(probeEvery)
	defer ticker.Stop()
	var published []Host
	for {
		select {
		case <-ctx.Done():
			return nil
		case address := <-suggestions:
			if hosts.suggest(address, time.Now()) {
				probe(address)
			}
			continue
		case answer := <-replies:
			hosts.answered(answer)
		case <-ticker.C:
			for _, address := range hosts.round(time.Now()) {
				probe(address)
			}
		}
		if list := hosts.list(); !slices.Equal(list, published) {
			published = list
			publish(slices.Clone(list))
		}
	}
}

func readReplies(ctx context.Context, socket *net.UDPConn, replies chan<- reply) {
	buffer := make([]byte, maxDatagram)
	for {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // Windows reports an oversized datagram as an error.
		}
		if nonce, info, ok := beacon.ParseReply(buffer[:size]); ok {
			from = netip.AddrPortFrom(from.Addr().Unmap(), from.Port())
			deliver(ctx, replies, reply{nonce: nonce, info: info, from: from, at: time.Now()})
		}
	}
}

func deliver[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
