package compare

import (
	"context"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	joinWithin = time.Minute
	// joinAtOnce is in teams, and keeps handshakes under Lamplight's limit.
	joinAtOnce = 10
)

// rig is a trial's server, proxy and clients.
type rig struct {
	server  *process.Server
	proxy   *proxy.Proxy // nil if the games reach the server directly
	sockets []*net.UDPConn
	teams   [][]peers.Client
	tally   *tally
}

// setUp starts a server in dir and has every team join. Call close even if it fails.
func (r *rig) setUp(ctx context.Context, t trial, dir string) error {
	count := t.teams * workload.TeamSize
	r.tally = newTally(count)
	address, err := freeAddress()
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(dir, logName))
	if err != nil {
		return err
	}
	defer log.Close()
	if r.server, err = process.Start(ctx, t.core, log, t.peer.Command(address, count, filepath.Join(dir, "data"))...); err != nil {
		return err
	}
	if t.link != nil {
		r.proxy = proxy.New(address, *t.link, t.seed)
	}
	players := make([]peers.Player, count)
	for i := range players {
		socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 1, byte(1+i/250), byte(1+i%250))})
		if err != nil {
			return err
		}
		r.sockets = append(r.sockets, socket)
		players[i] = peers.Player{Number: i, Of: count, Socket: socket, Server: address, Receive: func(data []byte) { r.tally.receive(i, data) }}
		if r.proxy != nil {
			if players[i].Server, err = r.proxy.Link(socket.LocalAddr().(*net.UDPAddr).AddrPort()); err != nil {
				return err
			}
		}
	}
	ctx, cancel := context.WithTimeout(ctx, joinWithin)
	defer cancel()
	var joining errgroup.Group
	joining.SetLimit(joinAtOnce)
	r.teams = make([][]peers.Client, t.teams)
	for i := range r.teams {
		joining.Go(func() (err error) {
			r.teams[i], err = t.peer.Join(ctx, players[i*workload.TeamSize:][:workload.TeamSize])
			return err
		})
	}
	return joining.Wait()
}

func (r *rig) close() {
	var closing sync.WaitGroup
	for _, client := range slices.Concat(r.teams...) {
		closing.Go(client.Close)
	}
	closing.Wait()
	for _, socket := range r.sockets {
		_ = socket.Close()
	}
	if r.proxy != nil {
		r.proxy.Close()
	}
	if r.server != nil {
		r.server.Stop()
	}
}

// Servers take their ports in turn from below those that the system hands to sockets,
// so that no other socket gets a port between its test and its use.
const (
	firstPort = 20000
	ports     = 5000
)

var portsTaken atomic.Uint32

// freeAddress returns a UDP port on loopback. Lamplight also takes the next, for TCP.
func freeAddress() (address netip.AddrPort, err error) {
	for range ports {
		port := uint16(firstPort + 2*(portsTaken.Add(1)%ports))
		address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port)
		var socket *net.UDPConn
		if socket, err = net.ListenUDP("udp4", net.UDPAddrFromAddrPort(address)); err == nil {
			return address, socket.Close()
		}
	}
	return address, err
}
