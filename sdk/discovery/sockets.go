package discovery

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"golang.org/x/net/ipv6"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
)

// writePatience keeps a socket that is clogged by unreachable addresses from stalling the list.
const writePatience = 20 * time.Millisecond

// sockets has one for each family, keyed by Is4: not every system lets a socket
// that serves both send a broadcast.
type sockets map[bool]*net.UDPConn

func openSockets(listen netip.Addr) (sockets, error) {
	locals := []netip.Addr{listen}
	if listen.IsUnspecified() {
		locals = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
	}
	opened := sockets{}
	var failure error
	for _, local := range locals {
		network := "udp6"
		if local.Is4() {
			network = "udp4"
		}
		socket, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(netip.AddrPortFrom(local, 0)))
		if failure = errors.Join(failure, err); err == nil {
			opened[local.Is4()] = socket
		}
	}
	if len(opened) == 0 {
		return nil, fmt.Errorf("look for hosts: %w", failure)
	}
	return opened, nil
}

// send reports no error: an address that cannot be reached is one that does not answer.
func (s sockets) send(datagram []byte, to target) {
	socket := s[to.address.Addr().Is4()]
	if socket == nil {
		return
	}
	var source []byte // Windows has none, and picks the link-local address
	if to.from.IsGlobalUnicast() {
		source = (&ipv6.ControlMessage{Src: to.from.AsSlice()}).Marshal()
	}
	_ = socket.SetWriteDeadline(time.Now().Add(writePatience))
	if len(source) > 0 {
		_, _, _ = socket.WriteMsgUDPAddrPort(datagram, source, to.address)
	} else {
		_, _ = socket.WriteToUDPAddrPort(datagram, to.address)
	}
}

func (s sockets) close() {
	for _, socket := range s {
		_ = socket.Close()
	}
}

func readReplies(ctx context.Context, socket *net.UDPConn, replies chan<- reply) {
	buffer := make([]byte, link.MaxDatagram)
	for {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue // Windows reports an oversized datagram as an error.
		}
		if nonce, info, ok := beacon.ParseReply(buffer[:size]); ok {
			deliver(ctx, replies, reply{nonce: nonce, info: info, from: from, at: time.Now()})
		}
	}
}
