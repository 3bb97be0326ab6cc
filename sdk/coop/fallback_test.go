package coop_test

import (
	"io"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// tcpOnly stands before a server. It forwards TCP, and swallows UDP.
func tcpOnly(t *testing.T, server *atomic.Pointer[netserver.Server]) string {
	t.Helper()
	for range 100 {
		udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		check(t, err)
		t.Cleanup(func() { _ = udp.Close() })
		tcp, err := net.Listen("tcp", nextPort(netip.MustParseAddrPort(udp.LocalAddr().String())))
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = tcp.Close() })
		go func() {
			for near, err := tcp.Accept(); err == nil; near, err = tcp.Accept() {
				go forward(near, nextPort(server.Load().LocalAddr()))
			}
		}()
		return udp.LocalAddr().String()
	}
	t.Fatal("no pair of ports is free")
	return ""
}

func nextPort(addr netip.AddrPort) string {
	return netip.AddrPortFrom(addr.Addr(), addr.Port()+1).String()
}

func forward(near net.Conn, to string) {
	defer near.Close()
	if far, err := net.Dial("tcp", to); err == nil {
		go func() {
			defer far.Close()
			_, _ = io.Copy(far, near)
		}()
		_, _ = io.Copy(near, far)
	}
}

func TestALinkOverTCPOutlivesARestartAndSaysGoodbye(t *testing.T) {
	t.Parallel()
	folder := newHome(t)
	var server atomic.Pointer[netserver.Server]
	server.Store(serve(t, folder))
	address := tcpOnly(t, &server)
	p := dial(t, address)
	p.until("a link", connected)
	if status := p.Status(); !status.OverTCP || status.HostAddr.String() != address {
		t.Fatalf("%+v", status)
	}

	check(t, server.Load().Close())
	server.Store(serve(t, folder))
	p.until("a new link", func(s coop.Status) bool { return p.links == 2 && s.OverTCP })
	p.ask()

	p.Close()
	// Without a goodbye the host would wait a minute, which is longer than this does.
	p.until("the host to see the player go", func(coop.Status) bool { return !server.Load().Status().Players[0].Online })
}
