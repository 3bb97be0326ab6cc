//go:build !linux

package update

import (
	"os"
	"os/exec"
)

// tieToParent does nothing: here the new build outlives the old.
func tieToParent(*exec.Cmd) {}

// retire ends this process, which frees the old build's file.
func retire(*exec.Cmd, <-chan error, <-chan os.Signal) { os.Exit(0) }

// become starts a fresh run of path, and ends this process.
func become(path string, env []string) error {
	_, err := start(func() *exec.Cmd { return successor(path, env) })
	if err == nil {
		os.Exit(0)
	}
	return err
}
