package udp

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// batchSize is how many datagrams one call carries.
const batchSize = 128

// batch is the argument of recvmmsg or sendmmsg. x/net has them too, but
// allocates an address for each datagram.
type batch struct {
	headers [batchSize]struct {
		unix.Msghdr
		length uint32
	}
	vectors [batchSize]unix.Iovec
	addrs   [batchSize]sockaddr
	buffers [batchSize][bufferSize]byte
}

func newBatch() *batch {
	b := &batch{}
	for i := range b.headers {
		b.vectors[i].Base = &b.buffers[i][0]
		b.vectors[i].SetLen(bufferSize)
		b.headers[i].Msghdr = unix.Msghdr{Name: &b.addrs[i][0], Namelen: unix.SizeofSockaddrInet6, Iov: &b.vectors[i], Iovlen: 1}
	}
	return b
}

// call runs one of the two on some of the headers. It never blocks, so the
// scheduler need not hear of it.
func (b *batch) call(trap uintptr, fd, from, to int) (count int, errno unix.Errno) {
	n, _, errno := unix.RawSyscall6(trap, uintptr(fd), uintptr(unsafe.Pointer(&b.headers[from])), uintptr(to-from), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}

// sockaddr is a sockaddr_in or sockaddr_in6.
type sockaddr [unix.SizeofSockaddrInet6]byte

func (a *sockaddr) get() netip.AddrPort {
	port := binary.BigEndian.Uint16(a[2:])
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(a[4:])), port)
	}
	addr := netip.AddrFrom16([16]byte(a[8:])).Unmap()
	if scope := binary.NativeEndian.Uint32(a[24:]); scope != 0 {
		addr = addr.WithZone(strconv.Itoa(int(scope)))
	}
	return netip.AddrPortFrom(addr, port)
}

// set spells an address for a socket of a family, and reports whether it can.
func (a *sockaddr) set(family int, to netip.AddrPort) bool {
	*a = sockaddr{}
	binary.NativeEndian.PutUint16(a[:], uint16(family))
	binary.BigEndian.PutUint16(a[2:], to.Port())
	ip := to.Addr().As16()
	if family == unix.AF_INET {
		copy(a[4:], ip[12:])
		return to.Addr().Is4()
	}
	copy(a[8:], ip[:])
	if zone := to.Addr().Zone(); zone != "" {
		scope, _ := strconv.Atoi(zone) // as get wrote it
		binary.NativeEndian.PutUint32(a[24:], uint32(scope))
	}
	return true
}
