package load

import (
	"context"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	targetBusy = 5 * time.Millisecond
	// spinnersPerCore leaves no core idle for a moment, wherever the system puts the host.
	spinnersPerCore = 2
	busyTeams       = 3
)

// busyCase is a way to run a host.
type busyCase struct {
	name     string
	launcher bool
}

var busyCases = []busyCase{{"serve", false}, {"launcher", true}}

// busy leaves its hosts unpinned, as a player would.
func busy(ctx context.Context, o Options) error {
	window := max(o.duration()/3, 3*time.Second).Round(time.Second)
	o.printf("%d teams' p99 inside the host, in ms, beside %d busy threads on each of %d cores; %d × %v", busyTeams, spinnersPerCore, runtime.NumCPU(), o.rounds(), window)
	o.printf("  the host               quiet  busy in its session  busy in their own")
	for _, c := range busyCases {
		var p99 [3]time.Duration
		failed := make(chan error)
		go func() { // for enterLAN, which keeps the thread
			err := enterLAN(ctx)
			if err == nil {
				p99, err = c.measure(ctx, o.Server, o.rounds(), window)
			}
			failed <- err
		}()
		if err := <-failed; err != nil {
			return err
		}
		o.printf("  %-20s  %6.2f  %19.2f  %17.2f  target within %v: %s", c.name, ms(p99[0]), ms(p99[1]), ms(p99[2]),
			targetBusy, verdict(max(p99[1], p99[2]) <= p99[0]+targetBusy))
	}
	return nil
}

// measure returns the p99 when quiet, and beside busy threads in the host's session and
// in another. Where Linux groups by session, it shares the cores out between the groups first.
func (c busyCase) measure(ctx context.Context, server string, rounds int, window time.Duration) (p99 [3]time.Duration, err error) {
	h, err := startOnLAN(ctx, []string{server}, c.launcher)
	if err != nil {
		return p99, err
	}
	defer h.stop()
	g, err := newGenerator(h)
	if err != nil {
		return p99, err
	}
	defer g.socket.close()
	counts := &tally{}
	for range busyTeams {
		g.addTeam(teamSize, counts)
	}
	if err := g.begin(ctx); err != nil {
		return p99, h.explain(err)
	}
	var all [len(p99)]delays
	for i := range rounds * len(all) {
		kind, stop := i%len(all), func() {}
		if kind > 0 {
			if stop, err = spin(kind == 2); err != nil {
				return p99, err
			}
		}
		_, err = g.playRound(ctx, counts, window)
		if stop(); err != nil {
			return p99, h.explain(err)
		}
		all[kind].merge(&counts.delays)
		p99[kind] = all[kind].quantile(0.99)
	}
	return p99, nil
}

// spinners ends its loops when its input does, and so when this process ends.
const spinners = `for core; do taskset --cpu-list "$core" sh -c 'while :; do :; done' & loops="$loops $!"; done; read -r _; kill $loops; wait`

// spin keeps every core busy, at the ordinary priority, until stop.
func spin(ownSession bool) (stop func(), err error) {
	var cores unix.CPUSet
	if err := unix.SchedGetaffinity(0, &cores); err != nil {
		return nil, err
	}
	args := []string{"-c", spinners, "spinners"}
	for core := 0; len(args) < 3+spinnersPerCore*cores.Count(); core++ {
		if cores.IsSet(core) {
			args = append(args, slices.Repeat([]string{strconv.Itoa(core)}, spinnersPerCore)...)
		}
	}
	command := exec.Command("sh", args...)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: ownSession, Setpgid: !ownSession} // either keeps a terminal's interrupt from the shell
	input, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, err
	}
	return func() {
		_ = input.Close()
		_ = command.Wait() // it reports how the loops ended
	}, nil
}
