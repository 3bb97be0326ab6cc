// Package compare runs one workload through Lamplight and its peers, and reports how they stand.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

// Options says what to run.
type Options struct {
	// Server is the lamplight program.
	Server string
	Rounds int
	// Duration is the measured part of a round, and the longest that a transfer may take; 0 leaves it to each scenario.
	Duration time.Duration
	// Seed is the first round's. Each later round takes the next.
	Seed uint64
	// Seeds is how many transfers a scenario has in a round, each with the next seed.
	Seeds int
	// Apart runs one trial at a time, except in transfers.
	Apart bool
	// Peers names those to run, or all if it is empty.
	Peers []string
	// Chart is the SVG file to write, if any.
	Chart         string
	Out, Progress io.Writer
}

// Run measures the named scenarios, a round of each in turn. A missed target is
// no error; a lost reliable message is.
func Run(ctx context.Context, names []string, o Options) error {
	dir, err := os.MkdirTemp("", "lamplight-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	all, err := peers.All(ctx, dir, o.Server)
	if err != nil {
		return err
	}
	if all, err = pick(all, o.Peers); err != nil {
		return err
	}
	outcomes := plan(names, all, o.Duration)
	if len(outcomes) == 0 {
		return errors.New("none of these peers runs in these scenarios")
	}
	for round := range o.Rounds {
		if err := addRound(ctx, outcomes, round, o); err != nil {
			return err
		}
	}
	for _, out := range outcomes {
		out.print(o.Out, outcomes)
	}
	if o.Chart == "" {
		return nil
	}
	fmt.Fprintln(o.Progress, "Drawing", o.Chart)
	return os.WriteFile(o.Chart, chart(outcomes), 0o644)
}

// plan returns the named scenarios in which any of the peers runs.
func plan(names []string, all []peers.Peer, measured time.Duration) (outcomes []outcome) {
	for _, s := range scenarios {
		if s.kind != firstLoss { // whose one loss takes no longer in a longer round
			s.measured = cmp.Or(measured, s.measured)
		}
		if out := newOutcome(s, all); slices.Contains(names, s.name) && len(out.entries) > 0 {
			outcomes = append(outcomes, out)
		}
	}
	return outcomes
}

// pick returns the peers whose names, in lower case, hold one of the words.
func pick(all []peers.Peer, words []string) ([]peers.Peer, error) {
	if len(words) == 0 {
		return all, nil
	}
	var picked []peers.Peer
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		i := slices.IndexFunc(all, func(p peers.Peer) bool { return slices.Contains(strings.Fields(strings.ToLower(p.Name)), word) })
		if i < 0 {
			return nil, fmt.Errorf("there is no peer %q", word)
		}
		picked = append(picked, all[i])
	}
	return picked, nil
}
