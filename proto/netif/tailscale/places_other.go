//go:build !windows

package tailscale

import (
	"os/exec"
	"runtime"
)

func sockets() []string {
	if runtime.GOOS == "darwin" {
		return []string{"/var/run/tailscaled.socket"}
	}
	return []string{"/var/run/tailscale/tailscaled.sock"}
}

func programs() []string {
	if runtime.GOOS == "darwin" {
		return []string{"tailscale", "/Applications/Tailscale.app/Contents/MacOS/Tailscale"}
	}
	return []string{"tailscale"}
}

func hideWindow(*exec.Cmd) {}
