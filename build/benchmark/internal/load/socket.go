package load

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// sendBatch is small, because a datagram's delay includes the sending of those before it.
	sendBatch    = 16
	receiveBatch = 64
	socketBuffer = 32 << 20
	// headerBytes is what IPv4 and UDP add to a datagram.
	headerBytes = 28
)

type mmsghdr struct {
	unix.Msghdr
	length uint32
}

// slot is what one mmsghdr points to. Its control messages are in the kernel's order.
type slot struct {
	vector  unix.Iovec
	control struct {
		stampHeader unix.Cmsghdr
		stamp       unix.Timespec
		infoHeader  unix.Cmsghdr
		info        unix.Inet4Pktinfo
	}
	bytes [link.MaxDatagram]byte
}

// socket talks to one host from any number of loopback addresses.
type socket struct {
	fd   int
	port uint16
	host unix.RawSockaddrInet4

	in       [receiveBatch]mmsghdr
	inSlots  [receiveBatch]slot
	out      [sendBatch]mmsghdr
	outSlots [sendBatch]slot
	queued   int
	// unstamped are set to the time at which the next batch is sent.
	unstamped []*time.Time
}

func openSocket(host netip.AddrPort) (*socket, error) {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUFFORCE, socketBuffer) != nil {
		_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, socketBuffer) // overflows are reported
	}
	err = errors.Join(
		unix.BindToDevice(fd, "lo"),
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1),
		unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1),
		unix.Bind(fd, &unix.SockaddrInet4{}),
	)
	name, nameErr := unix.Getsockname(fd)
	if err != nil || nameErr != nil {
		return nil, errors.Join(err, nameErr, unix.Close(fd))
	}
	s := &socket{fd: fd, port: uint16(name.(*unix.SockaddrInet4).Port)}
	s.host = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: host.Addr().As4()}
	s.host.Port = binary.NativeEndian.Uint16(binary.BigEndian.AppendUint16(nil, host.Port()))
	for i := range s.in {
		slot := &s.inSlots[i]
		slot.vector = unix.Iovec{Base: &slot.bytes[0], Len: link.MaxDatagram}
		s.in[i].Msghdr = unix.Msghdr{Iov: &slot.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&slot.control))}
	}
	for i := range s.out {
		slot := &s.outSlots[i]
		slot.vector.Base = &slot.bytes[0]
		slot.control.infoHeader = unix.Cmsghdr{Level: unix.IPPROTO_IP, Type: unix.IP_PKTINFO}
		slot.control.infoHeader.SetLen(unix.CmsgLen(unix.SizeofInet4Pktinfo))
		s.out[i].Msghdr = unix.Msghdr{
			Name: (*byte)(unsafe.Pointer(&s.host)), Namelen: unix.SizeofSockaddrInet4,
			Iov: &slot.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&slot.control.infoHeader)),
		}
		s.out[i].SetControllen(unix.CmsgLen(unix.SizeofInet4Pktinfo))
	}
	return s, nil
}

// call never blocks, so the scheduler need not hear of it.
func (s *socket) call(trap uintptr, headers []mmsghdr) int {
	n, _, errno := unix.RawSyscall6(trap, uintptr(s.fd), uintptr(unsafe.Pointer(&headers[0])), uintptr(len(headers)), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(n)
}

// receive hands over one batch, and reports whether more may be waiting.
func (s *socket) receive(take func(to [4]byte, arrived time.Time, datagram []byte)) (more bool) {
	for i := range s.in {
		s.in[i].SetControllen(int(unsafe.Sizeof(s.inSlots[i].control)))
	}
	count := s.call(unix.SYS_RECVMMSG, s.in[:])
	for i := range count {
		slot := &s.inSlots[i]
		take(slot.control.info.Addr, time.Unix(slot.control.stamp.Unix()), slot.bytes[:s.in[i].length])
	}
	return count == receiveBatch
}

func (s *socket) queue(from [4]byte, datagram []byte) {
	slot := &s.outSlots[s.queued]
	slot.vector.SetLen(copy(slot.bytes[:], datagram))
	slot.control.info.Spec_dst = from
	if s.queued++; s.queued == sendBatch {
		s.flush()
	}
}

func (s *socket) flush() {
	now := time.Now()
	for sent := 0; sent < s.queued; {
		sent += max(s.call(unix.SYS_SENDMMSG, s.out[sent:s.queued]), 1) // a failed write is a lost datagram
	}
	for _, stamp := range s.unstamped {
		*stamp = now
	}
	s.queued, s.unstamped = 0, s.unstamped[:0]
}

func (s *socket) close() { _ = unix.Close(s.fd) }
