package netserver

import (
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"strconv"

	"github.com/lamplight-coop/lamplight/proto/invite"
)

const (
	// portStep leaves each port's successor free for TCP.
	portStep = 2
	// portTries is how many ports are tried before the system picks one.
	portTries = 4
	// socketBuffer holds the burst of a thousand games' frames arriving together.
	socketBuffer = 4 << 20
)

// listen binds the game port, or the next one that can be had.
func listen(address string, log *slog.Logger) (*net.UDPConn, error) {
	if address == "" {
		address = ":" + strconv.Itoa(invite.DefaultPort)
	}
	want, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: give ADDRESS:PORT (%w)", address, err)
	}
	var first error
	for try := range portTries + 1 {
		addr := *want
		if addr.Port += try * portStep; try == portTries || addr.Port >= math.MaxUint16 && try > 0 {
			addr.Port = 0
		}
		socket, err := net.ListenUDP("udp", &addr)
		if err != nil {
			if first == nil {
				first = err
			}
			continue
		}
		if first != nil {
			log.Warn("the port cannot be used; hosting on another", "error", first, "address", socket.LocalAddr())
		}
		// The system may grant less, which only costs resends under a burst.
		_ = socket.SetReadBuffer(socketBuffer)
		_ = socket.SetWriteBuffer(socketBuffer)
		return socket, nil
	}
	return nil, fmt.Errorf("cannot listen on %s: %w", address, first)
}

// carrier sends the link's datagrams. A failed write is a lost datagram.
type carrier struct{ socket *net.UDPConn }

func (c carrier) WriteTo(datagram []byte, to netip.AddrPort) {
	_, _ = c.socket.WriteToUDPAddrPort(datagram, to)
}

// unmap undoes a dual-stack socket's spelling of an IPv4 address.
func unmap(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}
