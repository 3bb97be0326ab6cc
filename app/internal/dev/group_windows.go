package dev

import (
	"os"
	"syscall"
)

// ownGroup leaves the copy on this console, so that it hears Ctrl+C too.
func ownGroup() *syscall.SysProcAttr { return nil }

// endGroup has no gentle way to ask: the copy has until it is forced.
func endGroup(leader *os.Process, force bool) {
	if force {
		_ = leader.Kill() // it may have just ended
	}
}
