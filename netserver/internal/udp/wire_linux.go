//go:build !onedatagram

package udp

import (
	"errors"
	"net"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// wire carries many datagrams to a system call. It is kept out of Go's poller; waiter says why.
type wire struct {
	fd      descriptor
	waiter  *waiter
	in, out batch
}

// batch is the argument of recvmmsg or sendmmsg. x/net has them too, but
// allocates an address for each datagram.
type batch struct {
	messages *[batchSize]message
	headers  [batchSize]header
	vectors  [batchSize]syscall.Iovec
}

func newWire(conn *net.UDPConn, in, out *[batchSize]message) (*wire, error) {
	defer func() { _ = conn.Close() }()
	w := &wire{in: batch{messages: in}, out: batch{messages: out}}
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	if failure := raw.Control(func(fd uintptr) { w.fd, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }); failure != nil || err != nil {
		return nil, errors.Join(failure, err)
	}
	if w.waiter, err = newWaiter(w.fd); err != nil {
		return nil, errors.Join(err, unix.Close(w.fd))
	}
	for i := range in {
		w.in.headers[i].prepareRead(&w.in.vectors[i], &in[i])
	}
	return w, nil
}

// call runs one of the two on some of the headers. It never blocks, so the
// scheduler need not hear of it.
func (b *batch) call(trap uintptr, fd, from, to int) (count int, errno syscall.Errno) {
	n, _, errno := unix.RawSyscall6(trap, uintptr(fd), uintptr(unsafe.Pointer(&b.headers[from])), uintptr(to-from), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}

// receive reads what has arrived.
func (w *wire) receive() int {
	count, _ := w.in.call(unix.SYS_RECVMMSG, w.fd, 0, batchSize)
	for i := range count {
		h, m := &w.in.headers[i], &w.in.messages[i]
		size, controlSize := int(h.length), int(h.Controllen)
		h.prepareRead(&w.in.vectors[i], m) // for the next time
		m.size, m.control.size = size, controlSize
	}
	return count
}

// await is receive, once something has arrived or the deadline has come.
func (w *wire) await(now, deadline time.Time) int {
	w.waiter.wait(now, deadline, true)
	return w.receive()
}

// pause waits for a moment. Through Go, a goroutine that is locked to its thread would need another thread to wake it.
func (w *wire) pause(now, until time.Time, keepThread bool) {
	if !keepThread {
		w.waiter.wait(now, until, false)
		return
	}
	span := unix.NsecToTimespec(int64(until.Sub(now)))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0) // a signal only ends it early
}

// send writes some messages, up to the first that fails.
func (w *wire) send(from, to int) (count int, errno syscall.Errno) {
	for i := from; i < to; i++ {
		w.out.headers[i].prepareWrite(&w.out.vectors[i], &w.out.messages[i])
	}
	return w.out.call(unix.SYS_SENDMMSG, w.fd, from, to)
}

func (w *wire) interrupt() { w.waiter.interrupt() }

func (w *wire) close() error { return errors.Join(w.waiter.close(), unix.Close(w.fd)) }
