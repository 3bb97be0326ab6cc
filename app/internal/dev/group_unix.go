//go:build unix

package dev

import (
	"os"
	"syscall"
)

// endGroup signals a copy and whatever it has started, as a wrapper script does.
func endGroup(leader *os.Process, force bool) {
	signal := syscall.SIGTERM
	if force {
		signal = syscall.SIGKILL
	}
	_ = syscall.Kill(-leader.Pid, signal) // it may have just ended
}
