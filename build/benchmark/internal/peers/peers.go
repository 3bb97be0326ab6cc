// Package peers puts Lamplight, and relays on what an author might pick instead,
// behind one interface. docs/reference/performance.md lists each one's settings.
package peers

import (
	"context"
	"embed"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// The peers' names.
const (
	Lamplight = "Lamplight"
	ENet      = "ENet"
	PacedENet = "paced ENet"
	KCP       = "KCP"
	KCP11     = "KCP FEC 1+1"
	KCP22     = "KCP FEC 2+2"
	QUIC      = "QUIC"
	Bare      = "bare UDP"
)

// socketBuffer is what each relay asks for, so that none drops a burst. c/ has the same.
const socketBuffer = 4 << 20

// crowd is the players from which a relay is tuned for CPU. c/gather.h has the same.
const crowd = 100

// Peer is a server and its clients.
type Peer struct {
	Name string
	// Floor says that it resends nothing, and so promises nothing.
	Floor bool
	// Command gives the arguments of a server, which prints a line when it is ready.
	Command func(listen netip.AddrPort, players int, dataDir string) []string
	// Join returns once the team's members can send. It leaves clients to be closed even if it fails.
	Join func(ctx context.Context, team []Player) ([]Client, error)
	// Offer, if the peer has it, readies a world of size bytes for a team of two. It leaves the
	// first player's client to be closed even if it fails, and the second player away.
	Offer func(ctx context.Context, owner, joiner Player, size int) (Client, Fetch, error)
}

// Fetch connects the player for whom a world was offered, on a new socket, and asks for the world.
// It leaves a client to be closed even if it fails.
type Fetch func(ctx context.Context, joiner Player) (Client, Download, error)

// Download is a world on its way.
type Download struct {
	Asked time.Time
	// Done gets one value.
	Done <-chan Arrival
	// Playing reports whether the two players' messages reach each other yet.
	Playing func() bool
}

// Arrival is when a world's last byte came, or why it did not.
type Arrival struct {
	At  time.Time
	Err error
}

// Player is what a client is made from.
type Player struct {
	// Number counts from 0, among Of players.
	Number, Of int
	// Socket is the client's to use, and the caller's to close afterwards.
	Socket *net.UDPConn
	Server netip.AddrPort
	// Receive gets each message as soon as the library has it, perhaps on two goroutines at once.
	Receive func(data []byte)
	// NewOwner, if set, is called when the enemies pass from one player to another.
	NewOwner func()
}

// Client is one game's connection. One goroutine drives it.
type Client interface {
	// Send queues a message, and copies data.
	Send(message workload.Message, data []byte) error
	// Flush ends a frame.
	Flush() error
	Close()
}

//go:embed c
var sources embed.FS

// All compiles the relays in C into dir, and returns every peer. The relays in Go
// are this program, whose main function must begin with ServeIfAsked.
func All(ctx context.Context, dir, lamplight string) ([]Peer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(dir, sources); err != nil {
		return nil, err
	}
	enet, err := compile(ctx, dir, "enet", "-lenet")
	if err != nil {
		return nil, err
	}
	paced, err := compile(ctx, dir, "enet", "-lenet", "-DGATHER")
	if err != nil {
		return nil, err
	}
	bare, err := compile(ctx, dir, "bare")
	if err != nil {
		return nil, err
	}
	serve := func(listen netip.AddrPort, _ int, dataDir string) []string {
		return []string{lamplight, "serve", "--open", "--listen", listen.String(), "--data", dataDir}
	}
	return []Peer{
		{Name: Lamplight, Command: serve, Join: joinLamplight, Offer: offerLamplight},
		{Name: ENet, Command: relayCommand(enet), Join: oneByOne(dialENet)},
		{Name: PacedENet, Command: relayCommand(paced), Join: oneByOne(dialENet)},
		{Name: KCP, Command: relayCommand(self, relayWord, KCP), Join: oneByOne(plainKCP.dial)},
		{Name: KCP11, Command: relayCommand(self, relayWord, KCP11), Join: oneByOne(kcp11.dial)},
		{Name: KCP22, Command: relayCommand(self, relayWord, KCP22), Join: oneByOne(kcp22.dial)},
		{Name: QUIC, Command: relayCommand(self, relayWord, QUIC), Join: oneByOne(dialQUIC), Offer: offerQUIC},
		{Name: Bare, Floor: true, Command: relayCommand(bare), Join: oneByOne(dialBare)},
	}, nil
}

func compile(ctx context.Context, dir, name string, flags ...string) (string, error) {
	program := filepath.Join(dir, name+strings.Join(flags, ""))
	cc := exec.CommandContext(ctx, "cc", append([]string{"-O2", "-Wall", "-Wextra", "-o", program, filepath.Join(dir, "c", name+".c")}, flags...)...)
	cc.Stderr = os.Stderr
	if err := cc.Run(); err != nil {
		return "", fmt.Errorf("compiling %s.c: %w", name, err)
	}
	return program, nil
}

// relayCommand is for a relay that takes a port on 127.0.0.1 and a number of players.
func relayCommand(words ...string) func(netip.AddrPort, int, string) []string {
	return func(listen netip.AddrPort, players int, _ string) []string {
		return append(append([]string{}, words...), strconv.Itoa(int(listen.Port())), strconv.Itoa(players))
	}
}

func oneByOne(dial func(context.Context, Player) (Client, error)) func(context.Context, []Player) ([]Client, error) {
	return func(ctx context.Context, team []Player) (clients []Client, err error) {
		for _, player := range team {
			client, err := dial(ctx, player)
			if err != nil {
				return clients, err
			}
			clients = append(clients, client)
		}
		return clients, nil
	}
}
