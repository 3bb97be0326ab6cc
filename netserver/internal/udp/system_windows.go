package udp

import (
	"syscall"

	"golang.org/x/sys/windows"
)

type (
	descriptor    = windows.Handle
	controlLength uintptr
)

const (
	packetInfo4 = windows.IP_PKTINFO
	packetInfo6 = windows.IPV6_PKTINFO
)

type info4 windows.IN_PKTINFO

func (i *info4) destination() [4]byte { return i.Addr }

func sourceInfo4(addr [4]byte) info4 { return info4{Addr: addr} }

// askForLocalAddrs has each datagram come with its packet info, and reports whether
// it will. A socket that carries both families must ask for each.
func askForLocalAddrs(fd descriptor, is6 bool) bool {
	has4 := windows.SetsockoptInt(fd, windows.IPPROTO_IP, packetInfo4, 1) == nil
	has6 := is6 && windows.SetsockoptInt(fd, windows.IPPROTO_IPV6, packetInfo6, 1) == nil
	return has4 || has6
}

func isFull(errno syscall.Errno) bool {
	return errno == windows.WSAEWOULDBLOCK || errno == windows.WSAENOBUFS
}
