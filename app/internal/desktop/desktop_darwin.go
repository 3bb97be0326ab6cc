package desktop

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// registerLinks has nothing to do: macOS gives a scheme only to an app bundle.
func registerLinks(string) error { return nil }

func revealCommand(path string) *exec.Cmd {
	return exec.Command("/usr/bin/open", "-R", path)
}

func keepAwake() (release func()) {
	ctx, cancel := context.WithCancel(context.Background())
	// With -w it also ends when this process does.
	holder := exec.CommandContext(ctx, "/usr/bin/caffeinate", "-i", "-w", strconv.Itoa(os.Getpid()))
	go func() { _ = holder.Run() }()
	return cancel
}

// YieldFocus has nothing to do outside Windows.
func YieldFocus() {}
