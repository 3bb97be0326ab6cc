//go:build unix

package udp

import (
	"syscall"
	"unsafe"
)

type descriptor = int

// info4 is in_pktinfo.
type info4 struct {
	_              uint32 // the adapter
	source, target [4]byte
}

func (i *info4) destination() [4]byte { return i.target }

func sourceInfo4(addr [4]byte) info4 { return info4{source: addr} }

// askForLocalAddrs has each datagram come with its packet info, and reports whether it will.
func askForLocalAddrs(fd descriptor, is6 bool) bool {
	if is6 { // which covers IPv4 too
		return hasPacketInfo && syscall.SetsockoptInt(fd, syscall.IPPROTO_IPV6, receivePacketInfo6, 1) == nil
	}
	return hasPacketInfo && syscall.SetsockoptInt(fd, syscall.IPPROTO_IP, packetInfo4, 1) == nil
}

func isFull(errno syscall.Errno) bool { return errno == syscall.EAGAIN || errno == syscall.ENOBUFS }

// header is how a system call is told of a message.
type header struct {
	syscall.Msghdr
	length uint32 // for recvmmsg
}

// prepareRead points a header at all the room that a message has.
func (h *header) prepareRead(vector *syscall.Iovec, m *message) {
	m.size, m.control.size = bufferSize, int(controlRoom)
	h.prepareWrite(vector, m)
	h.Namelen = uint32(unsafe.Sizeof(m.peer))
}

func (h *header) prepareWrite(vector *syscall.Iovec, m *message) {
	vector.Base = &m.buffer[0]
	vector.SetLen(m.size)
	h.Name, h.Namelen = (*byte)(unsafe.Pointer(&m.peer)), uint32(m.peer.size())
	h.Iov, h.Iovlen, h.Control = vector, 1, m.control.start()
	h.SetControllen(m.control.size)
}
