package tailscale

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

func sockets() []string { return nil }

// programs names the installer's folder too: a Tailscale installed after
// Lamplight started is not on our PATH.
func programs() []string {
	folder := cmp.Or(os.Getenv("ProgramFiles"), `C:\Program Files`)
	return []string{filepath.Join(folder, "Tailscale", "tailscale.exe"), "tailscale.exe"}
}

// hideWindow keeps a console from flashing over the game.
func hideWindow(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
