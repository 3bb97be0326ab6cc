package programs

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached spares the game the closing of the launcher's console.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}
