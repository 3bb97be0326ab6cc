// Package proxy stands between games and a server on loopback, or between two network devices.
// It delays, reorders, queues, loses and counts datagrams.
package proxy

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/alarm"
)

const (
	// headerSize is that of IPv4 and UDP.
	headerSize   = 28
	socketBuffer = 4 << 20
)

// Proxy holds any number of links to one server. Call Link and Close from one goroutine.
type Proxy struct {
	server     netip.AddrPort
	impairment Impairment
	seed       uint64

	bytes     atomic.Int64
	lossBegan atomic.Pointer[time.Time]
	sockets   []io.Closer
	paths     uint64
	busy      sync.WaitGroup
}

// New returns a proxy that delays from the start, and neither loses nor stalls before BeginLoss.
func New(server netip.AddrPort, impairment Impairment, seed uint64) *Proxy {
	return &Proxy{server: server, impairment: impairment, seed: seed}
}

// BeginLoss ends the spell in which players can join undisturbed.
func (p *Proxy) BeginLoss() { p.lossBegan.Store(new(time.Now())) }

// Bytes returns all that both ends have sent, lost or not, with headers.
func (p *Proxy) Bytes() int64 { return p.bytes.Load() }

// Link is one game's way to the server.
type Link struct {
	// Address stands for the server.
	Address netip.AddrPort
	// Up leads to the server, and Down to the game.
	Up, Down *Direction
}

// Link makes a link for the game at one address.
func (p *Proxy) Link(game netip.AddrPort) (link Link, err error) {
	var ends [2]*net.UDPConn
	for i := range ends {
		if ends[i], err = Listen(game.Addr()); err != nil {
			return Link{}, err
		}
		p.sockets = append(p.sockets, ends[i])
	}
	link.Address = ends[0].LocalAddr().(*net.UDPAddr).AddrPort()
	if link.Up, err = p.carry(ends[0], sendTo(ends[1], p.server)); err == nil {
		link.Down, err = p.carry(ends[1], sendTo(ends[0], game))
	}
	return link, err
}

// Listen opens a socket that has room for a transfer's bursts, as far as net.core.rmem_max allows.
func Listen(address netip.Addr) (*net.UDPConn, error) {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: address.AsSlice()})
	if err != nil {
		return nil, err
	}
	if err := socket.SetReadBuffer(socketBuffer); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return socket, nil
}

func sendTo(socket *net.UDPConn, to netip.AddrPort) func([]byte) (int, error) {
	return func(data []byte) (int, error) { return socket.WriteToUDPAddrPort(data, to) }
}

// Join carries packets between two devices that read and write one at a time. Close closes both.
func (p *Proxy) Join(a, b io.ReadWriteCloser) error {
	p.sockets = append(p.sockets, a, b)
	_, err := p.carry(a, b.Write)
	if err == nil {
		_, err = p.carry(b, a.Write)
	}
	return err
}

// carry runs one direction until its socket is closed.
func (p *Proxy) carry(in io.Reader, send func([]byte) (int, error)) (*Direction, error) {
	timer, err := alarm.New()
	if err != nil {
		return nil, err
	}
	p.paths++
	d := &Direction{path: newPath(p.impairment, p.seed, p.paths), timer: timer}
	p.busy.Go(func() {
		defer d.close()
		buffer := make([]byte, 1<<16)
		for {
			size, err := in.Read(buffer)
			if err != nil {
				return
			}
			p.bytes.Add(int64(size + headerSize))
			d.take(time.Now(), p.lossBegan.Load(), buffer[:size])
		}
	})
	p.busy.Go(func() {
		for timer.Rings() {
			for data, ok := d.next(time.Now()); ok; data, ok = d.next(time.Now()) {
				_, _ = send(data) // fails only once closed
			}
		}
	})
	return d, nil
}

// Close ends every link.
func (p *Proxy) Close() {
	for _, socket := range p.sockets {
		_ = socket.Close()
	}
	p.busy.Wait()
}
