package udp

import (
	"cmp"
	"errors"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// open makes a call that is not overlapped fail where it would wait. Go's own calls
// are overlapped, and its write would wait for as long as the buffer is full.
func (c *call) open(fd descriptor) error {
	const fionbio = 0x8004667e
	on, returned := uint32(1), uint32(0)
	id := windows.WSAID_WSARECVMSG
	return errors.Join(
		windows.WSAIoctl(fd, fionbio, (*byte)(unsafe.Pointer(&on)), uint32(unsafe.Sizeof(on)), nil, 0, &returned, nil, 0),
		windows.WSAIoctl(fd, windows.SIO_GET_EXTENSION_FUNCTION_POINTER, (*byte)(unsafe.Pointer(&id)), uint32(unsafe.Sizeof(id)),
			(*byte)(unsafe.Pointer(&c.recvMsg)), uint32(unsafe.Sizeof(c.recvMsg)), &returned, nil, 0),
	)
}

// call is the arguments of one system call at a time.
type call struct {
	header windows.WSAMsg
	vector windows.WSABuf
	length uint32
	// recvMsg is WSARecvMsg. Its wrapper would allocate the error that ends each turn's reading.
	recvMsg uintptr
}

func (c *call) prepare(m *message, peerSize uintptr) {
	c.vector = windows.WSABuf{Len: uint32(m.size), Buf: &m.buffer[0]}
	c.header = windows.WSAMsg{
		Name: (*syscall.RawSockaddrAny)(unsafe.Pointer(&m.peer)), Namelen: int32(peerSize),
		Buffers: &c.vector, BufferCount: 1,
		Control: windows.WSABuf{Len: uint32(m.control.size), Buf: m.control.start()},
	}
}

func (c *call) receive(fd descriptor, m *message) syscall.Errno {
	m.size, m.control.size = bufferSize, int(controlRoom)
	c.prepare(m, unsafe.Sizeof(m.peer))
	result, _, errno := syscall.SyscallN(c.recvMsg, uintptr(fd), uintptr(unsafe.Pointer(&c.header)), uintptr(unsafe.Pointer(&c.length)), 0, 0)
	if int32(result) != 0 {
		return cmp.Or(errno, syscall.EINVAL)
	}
	m.size, m.control.size = int(c.length), int(c.header.Control.Len)
	return 0
}

func (c *call) send(fd descriptor, m *message) syscall.Errno {
	c.prepare(m, m.peer.size())
	if m.control.size == 0 {
		return errnoOf(windows.WSASendTo(fd, &c.vector, 1, &c.length, 0, (*windows.RawSockaddrAny)(unsafe.Pointer(&m.peer)), c.header.Namelen, nil, nil))
	}
	return errnoOf(windows.WSASendMsg(fd, &c.header, 0, &c.length, nil, nil))
}

func errnoOf(err error) syscall.Errno {
	errno, ok := err.(syscall.Errno) //nolint:errorlint // these calls wrap nothing, and errors.As would allocate
	if !ok && err != nil {
		return syscall.EINVAL
	}
	return errno
}
