package dev

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// maxInFlight is the datagrams that the proxy holds; more are lost, as in a router.
	maxInFlight = 1 << 15
	// maxSources is the sockets that it serves. A restarted game comes from a new one.
	maxSources   = 256
	socketBuffer = 4 << 20
)

// proxy is a bad network on loopback. The host sees each copy at an address of its own.
type proxy struct {
	front    *net.UDPConn
	host     netip.AddrPort
	delay    time.Duration
	loss     float64
	inFlight chan datagram // in order of arrival, and so of departure
	closed   chan struct{}
	busy     sync.WaitGroup
}

type datagram struct {
	due  time.Time
	data []byte
	via  *net.UDPConn
	to   netip.AddrPort
}

// source is the socket that speaks to the host for one copy.
type source struct {
	back  *net.UDPConn
	heard time.Time
}

func newProxy(host netip.AddrPort, delay time.Duration, loss float64) (*proxy, error) {
	front, err := loopback()
	if err != nil {
		return nil, err
	}
	p := &proxy{front: front, host: host, delay: delay, loss: loss, inFlight: make(chan datagram, maxInFlight), closed: make(chan struct{})}
	p.busy.Go(p.up)
	p.busy.Go(p.deliver)
	return p, nil
}

func loopback() (*net.UDPConn, error) {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err == nil {
		_ = socket.SetReadBuffer(socketBuffer) // a smaller one only adds loss under a burst
	}
	return socket, err
}

func (p *proxy) addr() netip.AddrPort { return netip.MustParseAddrPort(p.front.LocalAddr().String()) }

func (p *proxy) up() {
	sources := map[netip.AddrPort]source{}
	read(p.front, func(data []byte, from netip.AddrPort) {
		back := sources[from].back
		if back == nil {
			var err error
			if back, err = loopback(); err != nil {
				return
			}
			makeRoom(sources)
			p.busy.Go(func() { p.down(back, from) })
		}
		sources[from] = source{back, time.Now()}
		p.carry(data, back, p.host)
	})
	for _, s := range sources {
		_ = s.back.Close()
	}
}

// makeRoom forgets the source that has been silent longest, if there are too many.
func makeRoom(sources map[netip.AddrPort]source) {
	if len(sources) < maxSources {
		return
	}
	var oldest netip.AddrPort
	for addr, s := range sources {
		if !oldest.IsValid() || s.heard.Before(sources[oldest].heard) {
			oldest = addr
		}
	}
	_ = sources[oldest].back.Close()
	delete(sources, oldest)
}

func (p *proxy) down(back *net.UDPConn, to netip.AddrPort) {
	read(back, func(data []byte, from netip.AddrPort) {
		if from == p.host {
			p.carry(data, p.front, to)
		}
	})
}

func read(socket *net.UDPConn, each func(data []byte, from netip.AddrPort)) {
	buffer := make([]byte, link.MaxDatagram+1)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // any other error is about one datagram
			each(buffer[:n], from)
		}
	}
}

func (p *proxy) carry(data []byte, via *net.UDPConn, to netip.AddrPort) {
	if rand.Float64() < p.loss {
		return
	}
	select {
	case p.inFlight <- datagram{time.Now().Add(p.delay), bytes.Clone(data), via, to}:
	default:
	}
}

func (p *proxy) deliver() {
	for {
		select {
		case <-p.closed:
			return
		case d := <-p.inFlight:
			time.Sleep(time.Until(d.due))
			_, _ = d.via.WriteToUDPAddrPort(d.data, d.to) // a failed write is a lost datagram
		}
	}
}

func (p *proxy) close() {
	close(p.closed)
	_ = p.front.Close()
	p.busy.Wait()
}
