package udp

import (
	"net/netip"
	"syscall"
	"unsafe"
)

// control holds a datagram's control message: its packet info, which names this end's address.
type control struct {
	header struct {
		length      controlLength
		level, kind int32
	}
	// info6 has an info4 in its place if the level is IPv4's.
	info6 struct {
		addr    [16]byte
		adapter uint32
	}
	// Windows may report a datagram at both levels, and drops one whose messages do not fit.
	_ [32]byte
	// size is how much of the above is in use.
	size int
}

const (
	controlHeader = unsafe.Offsetof(control{}.info6)
	controlRoom   = unsafe.Offsetof(control{}.size)
)

func (c *control) info4() *info4 { return (*info4)(unsafe.Pointer(&c.info6)) }

func (c *control) has(level, kind int32, size uintptr) bool {
	return c.size >= int(controlHeader+size) && c.header.level == level && c.header.kind == kind
}

// get returns the address to which a datagram was sent, if the system has said.
func (c *control) get() (called local) {
	switch {
	case c.has(syscall.IPPROTO_IP, packetInfo4, unsafe.Sizeof(info4{})):
		called.addr = netip.AddrFrom4(c.info4().destination())
	case c.has(syscall.IPPROTO_IPV6, packetInfo6, unsafe.Sizeof(c.info6)):
		if called.addr = netip.AddrFrom16(c.info6.addr).Unmap(); called.addr.Is6() && called.addr.IsLinkLocalUnicast() {
			called.adapter = c.info6.adapter
		}
	}
	return called
}

// set names the address from which to send. The route still chooses the adapter.
func (c *control) set(from local) {
	switch {
	case from.addr.Is4():
		c.begin(syscall.IPPROTO_IP, packetInfo4, unsafe.Sizeof(info4{}))
		*c.info4() = sourceInfo4(from.addr.As4())
	case from.addr.Is6():
		c.begin(syscall.IPPROTO_IPV6, packetInfo6, unsafe.Sizeof(c.info6))
		c.info6.addr, c.info6.adapter = from.addr.As16(), from.adapter
	default:
		c.size = 0
	}
}

func (c *control) begin(level, kind int32, size uintptr) {
	const align = unsafe.Sizeof(c.header.length)
	c.header.length = controlLength(controlHeader + size)
	c.header.level, c.header.kind = level, kind
	c.size = int((controlHeader + size + align - 1) &^ (align - 1))
}

// start is what to give the system for a message that is sent.
func (c *control) start() *byte {
	if c.size == 0 {
		return nil
	}
	return (*byte)(unsafe.Pointer(c))
}
