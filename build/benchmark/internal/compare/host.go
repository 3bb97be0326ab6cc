package compare

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
)

const (
	logName = "server.log"
	logTail = 2000
)

// host is a peer's server, with its folder and its players' sockets.
type host struct {
	peer    peers.Peer
	players int
	dir     string
	address netip.AddrPort
	server  *process.Server

	mu      sync.Mutex
	sockets []*net.UDPConn
}

// start runs the server. Call close even if it fails.
func (h *host) start(ctx context.Context, peer peers.Peer, players, core int) (err error) {
	h.peer, h.players = peer, players
	if h.dir, err = os.MkdirTemp("", "lamplight-bench-"); err != nil {
		return err
	}
	if h.address, err = freeAddress(); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(h.dir, logName))
	if err != nil {
		return err
	}
	defer log.Close()
	h.server, err = process.Start(ctx, core, log, peer.Command(h.address, players, filepath.Join(h.dir, "data"))...)
	return err
}

// player gives a player a new socket, from which it reaches the server directly.
func (h *host) player(number int, receive func(data []byte)) (peers.Player, error) {
	socket, err := proxy.Listen(netip.AddrFrom4([4]byte{127, 1, byte(1 + number/250), byte(1 + number%250)}))
	if err != nil {
		return peers.Player{}, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sockets = append(h.sockets, socket)
	return peers.Player{Number: number, Of: h.players, Socket: socket, Server: h.address, Receive: receive}, nil
}

func addressOf(player peers.Player) netip.AddrPort {
	return player.Socket.LocalAddr().(*net.UDPAddr).AddrPort()
}

// explain adds the peer's name and the end of its log to an error.
func (h *host) explain(err error) error {
	log, _ := os.ReadFile(filepath.Join(h.dir, logName)) // there may be none
	return fmt.Errorf("%s: %w\n%s", h.peer.Name, err, log[max(0, len(log)-logTail):])
}

func (h *host) close() {
	for _, socket := range h.sockets {
		_ = socket.Close()
	}
	if h.server != nil {
		h.server.Stop()
	}
	_ = os.RemoveAll(h.dir)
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
