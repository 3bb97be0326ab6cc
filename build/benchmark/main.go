// Benchmark measures Lamplight beside its peers and under load, on Linux.
// build/bench builds and runs it; docs/reference/performance.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/compare"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/load"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

func main() {
	peers.ServeIfAsked()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	if ctx.Err() != nil { // whatever else failed, failed because of that
		err = errors.New("interrupted")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	known := compare.Names()
	for _, s := range load.Scenarios {
		known = append(known, s.Name)
	}
	o := compare.Options{Out: os.Stdout, Progress: os.Stderr}
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&o.Server, "server", "", "the lamplight `program` to measure, in place of a fresh build")
	flags.IntVar(&o.Rounds, "rounds", 3, "rounds of each scenario")
	seconds := flags.Float64("seconds", 0, "measured seconds of a round, or until a transfer is given up, 1 to 600; 0 leaves it to each scenario")
	flags.Uint64Var(&o.Seed, "seed", 1, "seed of the comparisons' first round")
	flags.IntVar(&o.Seeds, "seeds", 8, "transfers of a world in each round of a scenario, 1 to 24")
	flags.BoolVar(&o.Apart, "apart", false, "run one trial at a time, except in the transfers of a world")
	flags.StringVar(&o.Chart, "chart", "", "SVG `file` for the comparisons' chart")
	flags.Func("peers", "compare only this `list` out of lamplight,enet,paced,kcp,1+1,2+2,quic,udp", func(list string) error {
		o.Peers = strings.Split(list, ",")
		return nil
	})
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), "usage: build/bench [FLAG...] [SCENARIO...]\nBeside the peers: %s\nAlone:\n", strings.Join(compare.Names(), " "))
		for _, s := range load.Scenarios {
			fmt.Fprintf(flags.Output(), "  %-10s %s\n", s.Name, s.About)
		}
		fmt.Fprintln(flags.Output(), "Flags:")
		flags.PrintDefaults()
	}
	var names []string
	for ; ; args = flags.Args()[1:] { // flags may follow names
		_ = flags.Parse(args) // exits if it fails
		if flags.NArg() == 0 {
			break
		}
		if !slices.Contains(known, flags.Arg(0)) {
			return fmt.Errorf("there is no scenario %q; pick from: %s", flags.Arg(0), strings.Join(known, " "))
		}
		names = append(names, flags.Arg(0))
	}
	switch {
	case o.Server == "":
		return errors.New("name the lamplight program with --server, or run build/bench")
	case o.Rounds < 1:
		return errors.New("--rounds must be at least 1")
	case o.Seeds < 1 || o.Seeds > 24:
		return errors.New("--seeds must be from 1 to 24")
	case *seconds != 0 && !(*seconds >= 1 && *seconds <= 600):
		return errors.New("--seconds must be from 1 to 600")
	case len(names) == 0:
		names = known
	}
	o.Duration = time.Duration(*seconds * float64(time.Second))

	var failures error
	if slices.ContainsFunc(compare.Names(), func(name string) bool { return slices.Contains(names, name) }) {
		failures = compare.Run(ctx, names, o)
	}
	for _, s := range load.Scenarios {
		if slices.Contains(names, s.Name) && ctx.Err() == nil {
			fmt.Fprintf(o.Out, "\n== %s\n", s.Name)
			if err := s.Run(ctx, load.Options{Server: o.Server, Rounds: o.Rounds, Duration: o.Duration, Out: o.Out}); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", s.Name, err))
			}
		}
	}
	return failures
}
