package load

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lamplight-coop/lamplight/proto/invite"
)

// host is a lamplight process with a data folder of its own.
type host struct {
	cmd    *exec.Cmd
	cancel context.CancelFunc
	dir    string
	build  string
	// link is its invite link, with addr as the only address.
	link string
	addr netip.AddrPort
}

// start runs program, whose last word is lamplight, and returns the first line that it prints.
func start(ctx context.Context, program []string, args ...string) (*host, string, error) {
	version, err := exec.CommandContext(ctx, program[len(program)-1], "version").Output()
	if err != nil {
		return nil, "", fmt.Errorf("asking for the server's version: %w", err)
	}
	h := &host{build: strings.TrimSpace(string(version))}
	if h.dir, err = os.MkdirTemp("", "lamplight-load-"); err != nil {
		return nil, "", err
	}
	ctx, h.cancel = context.WithCancel(ctx)
	h.cmd = exec.CommandContext(ctx, program[0], slices.Concat(program[1:], args, []string{"--data", filepath.Join(h.dir, "data"), "--name", "Bench"})...)
	h.cmd.Cancel = func() error { return h.cmd.Process.Signal(os.Interrupt) }
	h.cmd.WaitDelay = 10 * time.Second
	h.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	line, err := h.launch()
	if err != nil {
		defer h.stop()
		return nil, "", h.explain(fmt.Errorf("starting the host: %w", err))
	}
	return h, line, nil
}

func (h *host) launch() (line string, err error) {
	log, err := os.Create(filepath.Join(h.dir, "log"))
	if err != nil {
		return "", err
	}
	defer func() { _ = log.Close() }()
	h.cmd.Stderr = log
	out, err := h.cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := h.cmd.Start(); err != nil {
		return "", err
	}
	defer time.AfterFunc(patience, h.cancel).Stop()
	line, err = bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(line), err
}

func serve(ctx context.Context, program []string, args ...string) (*host, error) {
	h, link, err := start(ctx, program, append([]string{"serve"}, args...)...)
	if err != nil {
		return nil, err
	}
	if err := h.setLink(link); err != nil {
		h.stop()
		return nil, err
	}
	return h, nil
}

func (h *host) setLink(text string) error {
	link, err := invite.Parse(text)
	if err != nil {
		return err
	}
	if len(link.Addrs) == 0 {
		return errors.New("the host's link has no address")
	}
	h.addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), link.Addrs[0].Port())
	link.Addrs = []netip.AddrPort{h.addr}
	h.link = link.String()
	return nil
}

// explain adds the end of the host's log to an error.
func (h *host) explain(err error) error {
	if err == nil {
		return nil
	}
	log, _ := os.ReadFile(filepath.Join(h.dir, "log")) // the error stands without it
	return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-1000):])
}

func (h *host) stop() {
	h.cancel()
	_ = h.cmd.Wait() // it was told to end
	_ = os.RemoveAll(h.dir)
}
