package thin

import (
	"slices"
	"testing"
	"time"
)

func TestAYearOfCopiesStaysFewAndReachesBack(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	kept := []time.Time{now.AddDate(20, 0, 0)} // from a wrong clock
	for range 365 * 24 * 2 {
		now = now.Add(30 * time.Minute)
		all := append(slices.Clone(kept), now)
		kept = nil
		for i, keep := range Keep(now, all) {
			if keep {
				kept = append(kept, all[i])
			}
		}
		if len(kept) > 26 || !slices.Contains(kept, now) {
			t.Fatalf("at %v: %v", now, kept)
		}
	}
	for _, age := range []time.Duration{30 * time.Minute, 2 * time.Hour, 2 * day, 10 * day, 100 * day} {
		if !slices.ContainsFunc(kept, func(at time.Time) bool { return now.Sub(at) >= age && now.Sub(at) < 2*age }) {
			t.Errorf("nothing about %v old in %v", age, kept)
		}
	}
}
