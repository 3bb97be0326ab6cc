// Package process runs a server as a process of its own, and reads what it costs.
package process

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// AnyCore leaves a process's place to the system.
const AnyCore = -1

const (
	startWithin = 30 * time.Second
	stopWithin  = 5 * time.Second
)

// Server is a running process.
type Server struct {
	command *exec.Cmd
	stop    context.CancelFunc
}

// Start runs a command with this process's environment, and returns once it has
// printed a line. Its standard error goes to log.
func Start(ctx context.Context, core int, log *os.File, args ...string) (*Server, error) {
	if core != AnyCore {
		args = append([]string{"taskset", "--cpu-list", strconv.Itoa(core)}, args...)
	}
	ctx, stop := context.WithCancel(ctx)
	s := &Server{exec.CommandContext(ctx, args[0], args[1:]...), stop}
	s.command.Stderr = log
	s.command.Cancel = func() error { return s.command.Process.Signal(syscall.SIGTERM) }
	s.command.WaitDelay = stopWithin
	s.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := s.command.StdoutPipe()
	if err == nil {
		err = s.command.Start()
	}
	if err != nil {
		stop()
		return nil, err
	}
	defer time.AfterFunc(startWithin, stop).Stop()
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		s.Stop()
		return nil, fmt.Errorf("the server did not get ready: %v", s.command.ProcessState)
	}
	return s, nil
}

// CPU returns the time that all of a process's threads have run, in the kernel too.
func CPU(pid int) (time.Duration, error) {
	var spent unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &spent) // as clock_getcpuclockid(3) names the clock
	return time.Duration(spent.Nano()), os.NewSyscallError("clock_gettime", err)
}

// CPU is that of the server.
func (s *Server) CPU() (time.Duration, error) { return CPU(s.command.Process.Pid) }

// Stop ends the server and waits for it.
func (s *Server) Stop() {
	s.stop()
	_ = s.command.Wait() // it reports the signal
}
