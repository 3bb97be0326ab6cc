package compare

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
)

// whole is the machine, in the unit of a scenario's share.
const whole = 10

// addRound adds a round to each outcome. Trials run side by side as far as their shares
// allow, each with its own server and proxy, and the peers take turns to go first.
func addRound(ctx context.Context, outcomes []outcome, round int, o Options) error {
	announce := func(what string) { fmt.Fprintf(o.Progress, "Round %d of %d: %s\n", round+1, o.Rounds, what) }
	machine := semaphore.NewWeighted(whole)
	trials, trying := errgroup.WithContext(ctx)
	var transfers []outcome
	for _, out := range outcomes {
		if out.kind == transfer {
			transfers = append(transfers, out)
			continue
		}
		if o.Apart {
			out.share = whole
		}
		for i := range out.entries {
			if machine.Acquire(trying, out.share) != nil {
				break
			}
			if i == 0 {
				announce(out.name)
			}
			trials.Go(func() error {
				defer machine.Release(out.share)
				if err := out.addTrial(trying, out.entries[(round+i)%len(out.entries)], o.Seed+uint64(round)); err != nil {
					return fmt.Errorf("%s: %w", out.name, err)
				}
				return nil
			})
		}
	}
	if err := cmp.Or(trials.Wait(), ctx.Err()); err != nil || len(transfers) == 0 {
		return err
	}
	announce("the worlds")
	return addTransfers(ctx, transfers, round, o)
}

func (out outcome) addTrial(ctx context.Context, e *entry, seed uint64) error {
	core := process.AnyCore
	if out.kind == crowd {
		spare, undo, err := process.SpareCore()
		if err != nil {
			return err
		}
		defer undo()
		core = spare
	}
	if out.share == whole {
		runtime.GC() // of the trials before
	}
	measured, err := trial{out.scenario, e.peer, core, seed}.run(ctx)
	e.results = append(e.results, measured)
	return err
}
