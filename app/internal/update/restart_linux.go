package update

import (
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"
)

// tieToParent makes killing this process kill the child. The child has its own
// process group, or it would get Ctrl+C twice: from the terminal and from retire.
func tieToParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// retire stands in for the new build until that ends, passing on signals and its
// exit status: a shell or systemd knows only this process. It does not return.
func retire(command *exec.Cmd, exited <-chan error, signals <-chan os.Signal) {
	debug.FreeOSMemory()
	for {
		select {
		case received := <-signals:
			_ = command.Process.Signal(received)
		case <-exited:
			os.Exit(command.ProcessState.ExitCode())
		}
	}
}

// become replaces this process with a fresh run of path.
func become(path string, env []string) error {
	return syscall.Exec(path, os.Args, env)
}
