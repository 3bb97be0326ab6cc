// Package alarm sleeps more exactly than time.Sleep, which an idle Go program
// rounds to a millisecond. That would lengthen the proxy's delays, and hand a
// server many games' frames in one batch.
package alarm

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Alarm is a timer of the kernel's, for which one goroutine waits.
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
	if time.Until(until) <= 0 {
		return
	}
	if a.Set(until) == nil {
		a.Rings()
	}
	time.Sleep(time.Until(until)) // nothing is left, unless the timer failed
}

// Set replaces the alarm's time, even while another goroutine waits in Rings. It must not follow Close.
func (a *Alarm) Set(at time.Time) error {
	left := max(time.Until(at), 1) // 0 would turn the timer off
	return unix.TimerfdSettime(a.fd, 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(left))}, nil)
}

// Rings waits for the time that is set, and returns false if the alarm is closed first.
func (a *Alarm) Rings() bool {
	var expiries [8]byte
	_, err := a.file.Read(expiries[:])
	return err == nil
}

// Close frees the timer.
func (a *Alarm) Close() { _ = a.file.Close() }
