//go:build !onedatagram

package udp

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// waiter parks a goroutine until a socket is readable or a time has come, at the
// price of waking one thread once. Go's own ways wake several: its poller for every
// datagram that comes or goes, and its monitor for every timer and blocking call.
// So Go polls only an epoll of ours, which holds the socket and a kernel timer.
type waiter struct {
	file                 *os.File
	raw                  syscall.RawConn
	epoll, timer, socket int

	ready    func(uintptr) bool
	watching bool      // the socket
	timerAt  time.Time // zero once it may have fired
	events   [2]unix.EpollEvent
}

func newWaiter(socket int) (*waiter, error) {
	w := &waiter{socket: socket}
	w.ready = w.poll
	var err error
	if w.timer, err = unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC); err != nil {
		return nil, err
	}
	if w.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return nil, errors.Join(err, unix.Close(w.timer))
	}
	err = errors.Join(
		unix.SetNonblock(w.epoll, true), // which makes Go poll it
		unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, w.timer, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: int32(w.timer)}),
		unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, socket, &unix.EpollEvent{Fd: int32(socket)}),
	)
	w.file = os.NewFile(uintptr(w.epoll), "epoll")
	if err == nil {
		w.raw, err = w.file.SyscallConn()
	}
	if err = errors.Join(err, w.file.SetReadDeadline(time.Time{})); err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

// wait returns by until, unless that is zero, and if watch is set as soon as the
// socket is readable. It may return early.
func (w *waiter) wait(now, until time.Time, watch bool) {
	if watch != w.watching {
		event := unix.EpollEvent{Fd: int32(w.socket)}
		if w.watching = watch; watch {
			event.Events = unix.EPOLLIN
		}
		_ = unix.EpollCtl(w.epoll, unix.EPOLL_CTL_MOD, w.socket, &event) // it is there, and this needs no memory
	}
	if !until.IsZero() && !until.Equal(w.timerAt) {
		w.timerAt = until
		after := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(max(until.Sub(now), 1)))}
		_ = unix.TimerfdSettime(w.timer, 0, &after, nil) // fails only on a bad argument
	}
	_ = w.raw.Read(w.ready) // fails only once interrupted
}

func (w *waiter) poll(uintptr) bool {
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(w.epoll), uintptr(unsafe.Pointer(&w.events)), uintptr(len(w.events)), 0, 0, 0)
	if errno != 0 {
		return true
	}
	for _, event := range w.events[:count] {
		if int(event.Fd) == w.timer {
			w.timerAt = time.Time{}
		}
	}
	return count > 0
}

// interrupt ends this wait and all later ones.
func (w *waiter) interrupt() { _ = w.file.SetReadDeadline(time.Unix(1, 0)) }

func (w *waiter) close() error { return errors.Join(w.file.Close(), unix.Close(w.timer)) }
