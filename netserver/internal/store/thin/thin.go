// Package thin decides which of many dated copies to keep: all of the last few,
// and fewer the older they are.
package thin

import (
	"slices"
	"time"
)

const (
	// newest are kept whatever their age, so a long absence thins nothing.
	newest = 3
	day    = 24 * time.Hour
)

// A tier keeps one copy in each step, for its newest count steps that have any.
// Counting those, and not the calendar, bounds the total under a wrong clock too.
var tiers = []struct {
	step  time.Duration
	count int
}{{time.Hour, 6}, {day, 7}, {7 * day, 4}, {30 * day, 6}}

// Keep says which of the times, in any order, to keep: at most 26. Of equal
// times the later in the list is the newer. Times after now are ranked behind
// all others, so a clock that was once wrong does not crowd out today's copies.
func Keep(now time.Time, times []time.Time) []bool {
	order := make([]int, len(times))
	for i := range order {
		order[i] = len(times) - 1 - i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		switch early, late := times[a].After(now), times[b].After(now); {
		case early == late:
			return times[b].Compare(times[a])
		case early:
			return 1
		default:
			return -1
		}
	})
	keep := make([]bool, len(times))
	for _, i := range order[:min(newest, len(order))] {
		keep[i] = true
	}
	for _, tier := range tiers {
		seen := map[int64]bool{}
		for _, i := range order {
			if step := times[i].Truncate(tier.step).Unix(); !seen[step] && len(seen) < tier.count {
				seen[step], keep[i] = true, true
			}
		}
	}
	return keep
}
