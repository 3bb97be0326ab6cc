// Package alarm sleeps more exactly than time.Sleep, which an idle Go program
// rounds to a millisecond. That would lengthen the proxy's delays, and hand a
// server many games' frames in one batch.
package alarm

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Alarm is a timer of the kernel's, for one goroutine.
type Alarm struct {
	fd   int
	file *os.File
}

// New returns an alarm, which must be closed.
func New() (*Alarm, error) {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("timerfd_create", err)
	}
	return &Alarm{fd, os.NewFile(uintptr(fd), "timerfd")}, nil
}

// Wait returns no earlier than until.
func (a *Alarm) Wait(until time.Time) {
	left := time.Until(until)
	if left <= 0 {
		return
	}
	if unix.TimerfdSettime(a.fd, 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(left))}, nil) == nil {
		var expiries [8]byte
		_, _ = a.file.Read(expiries[:])
	}
	time.Sleep(time.Until(until)) // nothing is left, unless the timer failed
}

// Close frees the timer.
func (a *Alarm) Close() { _ = a.file.Close() }
