package load

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// settleFor lets a host finish starting.
	settleFor = 5 * time.Second
	mdnsPort  = 5353
	// lanSetup makes a network whose cable leads nowhere.
	lanSetup = `link set lo up
link add eth0 type veth peer name far0
address add 192.168.77.1/24 broadcast + dev eth0
link set far0 up
link set eth0 up
`
)

// quietCase is a host whose CPU has a target, in percent of a core.
type quietCase struct {
	name              string
	launcher, playing bool
	target            float64
}

var quietCases = []quietCase{
	{"serve, idle", false, false, 0.2},
	{"serve, one team", false, true, 2},
	{"launcher, idle", true, false, 0.2},
	{"launcher, one team", true, true, 2},
}

// quiet runs its hosts side by side, as a player would: unpinned, and announcing themselves.
func quiet(ctx context.Context, o Options) error {
	o.printf("The CPU of a host on a LAN, in percent of a core; %d × %v", o.rounds(), o.duration())
	used, errs := make([][]float64, len(quietCases)), make([]error, len(quietCases))
	var running sync.WaitGroup
	for i, c := range quietCases {
		running.Go(func() {
			if errs[i] = enterLAN(ctx); errs[i] == nil {
				used[i], errs[i] = c.measure(ctx, o)
			}
		})
	}
	running.Wait()
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for i, c := range quietCases {
		cpu := median(used[i], itself)
		o.printf("  %-18s  %5.3f%%  target under %v%%: %s", c.name, cpu, c.target, verdict(cpu < c.target))
	}
	return nil
}

// enterLAN gives this goroutine, and what it starts, a network of its own. Its
// thread stays locked, and so ends with it.
func enterLAN(ctx context.Context) error {
	runtime.LockOSThread()
	if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
		return fmt.Errorf("a host that announces itself needs a network namespace: %w", err)
	}
	setup := exec.CommandContext(ctx, "ip", "-batch", "-")
	setup.Stdin = strings.NewReader(lanSetup)
	if said, err := setup.CombinedOutput(); err != nil {
		return fmt.Errorf("making a LAN: %w: %s", err, said)
	}
	return nil
}

// startOnLAN starts a host with its usual settings, after enterLAN.
func startOnLAN(ctx context.Context, program []string, launcher bool) (*host, error) {
	if launcher {
		return hostFromLauncher(ctx, program)
	}
	return serve(ctx, program)
}

func (c quietCase) measure(ctx context.Context, o Options) (used []float64, err error) {
	h, err := startOnLAN(ctx, []string{o.Server}, c.launcher)
	if err != nil {
		return nil, err
	}
	defer h.stop()
	wait := sleep
	if c.playing {
		g, err := newGenerator(h)
		if err != nil {
			return nil, err
		}
		defer g.socket.close()
		g.addTeam(teamSize, &tally{})
		if err := g.begin(ctx); err != nil {
			return nil, h.explain(err)
		}
		wait = g.runFor
	}
	if err := wait(ctx, settleFor); err != nil {
		return nil, err
	}
	if _, announcing := udpPort(mdnsPort); !announcing {
		return nil, h.explain(errors.New("the host is not announcing itself"))
	}
	used = make([]float64, o.rounds())
	for i := range used {
		if used[i], err = cpuDuring(h.cmd.Process.Pid, func() error { return wait(ctx, o.duration()) }); err != nil {
			return nil, h.explain(err)
		}
	}
	_, err = peakMemory(h.cmd.Process.Pid) // a host that has ended uses no CPU either
	return used, h.explain(err)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
