package compare

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	worldSize = 1_400_000
	// stagger parts the transfers' starts, so that their bursts do not compete for the cores.
	stagger     = 500 * ms
	offerAtOnce = 4
)

// addTransfers runs a round of some scenarios of transfers. They mostly wait, so all run
// side by side, each on its own path. A scenario has one server for each peer.
func addTransfers(ctx context.Context, outcomes []outcome, round int, o Options) error {
	type job struct {
		*download
		name string
		into *result
	}
	var jobs []job
	for _, out := range slices.Backward(outcomes) { // the slowest first
		hosts := make([]host, len(out.entries))
		for i, e := range out.entries {
			defer hosts[i].close()
			if err := hosts[i].start(ctx, e.peer, o.Seeds*workload.TeamSize, process.AnyCore); err != nil {
				return fmt.Errorf("%s: %w", out.name, hosts[i].explain(err))
			}
			e.results = append(e.results, make([]result, o.Seeds)...)
		}
		for team := range o.Seeds {
			nth := round*o.Seeds + team
			for i, e := range out.entries {
				d := &download{host: &hosts[i], team: team, link: *out.link, seed: o.Seed + uint64(nth), giveUp: out.measured}
				jobs = append(jobs, job{d, out.name, &e.results[nth]})
			}
		}
	}
	defer func() {
		var closing sync.WaitGroup
		for _, j := range jobs {
			closing.Go(j.close)
		}
		closing.Wait()
	}()
	// each stops at the first failure.
	each := func(atOnce int, apart time.Duration, do func(context.Context, job) error) error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(atOnce)
		for _, j := range jobs {
			group.Go(func() error {
				if err := do(ctx, j); err != nil {
					return fmt.Errorf("%s, seed %d: %w", j.name, j.seed, j.host.explain(err))
				}
				return nil
			})
			select {
			case <-time.After(apart):
			case <-ctx.Done():
			}
		}
		return group.Wait()
	}
	if err := each(offerAtOnce, 0, func(ctx context.Context, j job) error { return j.offer(ctx, worldSize) }); err != nil {
		return err
	}
	return each(len(jobs), stagger, func(ctx context.Context, j job) (err error) {
		*j.into, err = j.run(ctx)
		return err
	})
}
