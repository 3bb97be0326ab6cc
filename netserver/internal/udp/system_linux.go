package udp

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

type controlLength uintptr

const (
	hasPacketInfo      = true
	packetInfo4        = unix.IP_PKTINFO
	packetInfo6        = unix.IPV6_PKTINFO
	receivePacketInfo6 = unix.IPV6_RECVPKTINFO
)

func sendBufferSize(fd descriptor) int {
	size, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF) // zero does without
	return size
}

// unsent is how much of the send buffer is in use.
func unsent(fd descriptor) int {
	var level int32
	_, _, _ = unix.RawSyscall(unix.SYS_IOCTL, uintptr(fd), unix.SIOCOUTQ, uintptr(unsafe.Pointer(&level))) // fails only on a bad argument
	return int(level)
}
