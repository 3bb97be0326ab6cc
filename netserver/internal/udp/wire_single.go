//go:build !linux || onedatagram

package udp

import (
	"errors"
	"net"
	"sync/atomic"
	"syscall"
	"time"
)

// wire takes one system call for each datagram, and waits in Go's poller.
type wire struct {
	fd   descriptor
	conn *net.UDPConn
	raw  syscall.RawConn

	in          *[batchSize]message
	reading     call
	ready       func(uintptr) bool
	count       int // what ready has read
	deadline    time.Time
	interrupted atomic.Bool

	out     *[batchSize]message
	writing call
}

func newWire(conn *net.UDPConn, in, out *[batchSize]message) (w *wire, err error) {
	w = &wire{conn: conn, in: in, out: out}
	w.ready = func(uintptr) bool {
		w.count = w.receive()
		return w.count > 0
	}
	if w.raw, err = conn.SyscallConn(); err == nil {
		err = w.raw.Control(func(fd uintptr) { w.fd = descriptor(fd) }) // good until close
	}
	if err == nil {
		err = w.reading.open(w.fd)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return w, nil
}

// receive reads what has arrived. It passes over an error about one datagram, such as a long one on Windows.
func (w *wire) receive() (count int) {
	for range batchSize {
		if errno := w.reading.receive(w.fd, &w.in[count]); errno == 0 {
			count++
		} else if isFull(errno) { // which for a read means empty
			break
		}
	}
	return count
}

// await is receive, once something has arrived or the deadline has come.
func (w *wire) await(_, deadline time.Time) int {
	// Only ever moved closer: waking early is cheaper than a change for each datagram.
	if !deadline.IsZero() && (w.deadline.IsZero() || deadline.Before(w.deadline)) {
		w.setDeadline(deadline)
	}
	if w.interrupted.Load() {
		return 0
	}
	if w.raw.Read(w.ready) != nil {
		w.setDeadline(time.Time{})
		return w.receive()
	}
	return w.count
}

func (w *wire) setDeadline(deadline time.Time) {
	w.deadline = deadline
	_ = w.conn.SetReadDeadline(deadline)
}

func (w *wire) pause(now, until time.Time, _ bool) { time.Sleep(until.Sub(now)) }

// send writes the first of some messages.
func (w *wire) send(from, _ int) (count int, errno syscall.Errno) {
	if errno = w.writing.send(w.fd, &w.out[from]); errno != 0 {
		return 0, errno
	}
	return 1, 0
}

func (w *wire) interrupt() {
	w.interrupted.Store(true)
	_ = w.conn.SetReadDeadline(time.Now())
}

func (w *wire) close() error { return w.conn.Close() }
