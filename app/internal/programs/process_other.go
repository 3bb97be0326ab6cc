//go:build !windows

package programs

import "syscall"

// detached spares the game the signals of the launcher's terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
