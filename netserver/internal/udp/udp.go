// Package udp is the host's socket. Where the system allows, it reads and writes
// many datagrams to a call; it allocates nothing for any.
//
// One goroutine calls Read. Queue and Flush may run beside it, but not beside
// each other.
package udp

import (
	"net"
	"net/netip"

	"github.com/lamplight-coop/lamplight/proto/link"
)

// bufferSize is one byte over the limit, so that an oversized datagram shows as such.
const bufferSize = link.MaxDatagram + 1

// Datagram is one that has arrived. Its bytes last until the next Read.
type Datagram struct {
	From  netip.AddrPort
	Bytes []byte
}

func localAddr(conn *net.UDPConn) netip.AddrPort {
	addr, _ := conn.LocalAddr().(*net.UDPAddr)
	return unmap(addr.AddrPort())
}

// unmap undoes a dual-stack socket's spelling of an IPv4 address.
func unmap(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}
