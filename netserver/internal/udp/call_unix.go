//go:build unix && (!linux || onedatagram)

package udp

import (
	"syscall"
	"unsafe"
)

// open has nothing to do, since Go's sockets do not block.
func (*call) open(descriptor) error { return nil }

// call is the arguments of one system call at a time.
type call struct {
	header header
	vector syscall.Iovec
}

func (c *call) receive(fd descriptor, m *message) syscall.Errno {
	c.header.prepareRead(&c.vector, m)
	size, _, errno := syscall.Syscall(syscall.SYS_RECVMSG, uintptr(fd), uintptr(unsafe.Pointer(&c.header)), 0)
	m.size, m.control.size = int(size), int(c.header.Controllen)
	return errno
}

func (c *call) send(fd descriptor, m *message) syscall.Errno {
	c.header.prepareWrite(&c.vector, m)
	_, _, errno := syscall.Syscall(syscall.SYS_SENDMSG, uintptr(fd), uintptr(unsafe.Pointer(&c.header)), 0)
	return errno
}
