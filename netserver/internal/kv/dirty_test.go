package kv

import (
	"slices"
	"testing"
)

func TestDirtyKeepsEachThingOnceHoweverMany(t *testing.T) {
	var d Dirty[int]
	for _, count := range []int{1, few, few + 1, 5 * few, 2} {
		var want []int
		for n := range count {
			want = append(want, n)
			for _, again := range want {
				d.Mark(again)
			}
		}
		if got := d.Take(); !slices.Equal(got, want) || d.Any() {
			t.Errorf("%d things: %v", count, got)
		}
	}
}
