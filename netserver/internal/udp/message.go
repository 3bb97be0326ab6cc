package udp

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// batchSize is how many datagrams one read or write takes.
	batchSize = 128
	// bufferSize is one byte over the limit, so that an oversized datagram shows as such.
	bufferSize = link.MaxDatagram + 1
)

// message is a datagram as the system takes and gives it.
type message struct {
	peer    sockaddr
	control control
	size    int
	buffer  [bufferSize]byte
}

// sockaddr holds a sockaddr_in6, or a sockaddr_in, whose family and port lie in the same places.
type sockaddr struct{ syscall.RawSockaddrInet6 }

func (a *sockaddr) as4() *syscall.RawSockaddrInet4 {
	return (*syscall.RawSockaddrInet4)(unsafe.Pointer(a))
}

func (a *sockaddr) port() []byte { return (*[2]byte)(unsafe.Pointer(&a.Port))[:] }

// size is that of the address which it holds.
func (a *sockaddr) size() uintptr {
	if a.Family == syscall.AF_INET {
		return unsafe.Sizeof(*a.as4())
	}
	return unsafe.Sizeof(*a)
}

func (a *sockaddr) get() netip.AddrPort {
	port := binary.BigEndian.Uint16(a.port())
	if a.Family == syscall.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4(a.as4().Addr), port)
	}
	addr := netip.AddrFrom16(a.Addr).Unmap()
	if a.Scope_id != 0 {
		addr = addr.WithZone(strconv.Itoa(int(a.Scope_id)))
	}
	return netip.AddrPortFrom(addr, port)
}

// set spells an address for a socket of a family, and reports whether it can.
func (a *sockaddr) set(is6 bool, to netip.AddrPort) bool {
	*a = sockaddr{}
	binary.BigEndian.PutUint16(a.port(), to.Port())
	ip := to.Addr().As16()
	if !is6 {
		a.Family, a.as4().Addr = syscall.AF_INET, [4]byte(ip[12:])
		return to.Addr().Is4()
	}
	a.Family, a.Addr = syscall.AF_INET6, ip
	if zone := to.Addr().Zone(); zone != "" {
		scope, _ := strconv.Atoi(zone) // as get wrote it
		a.Scope_id = uint32(scope)
	}
	return true
}
