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

func TestOnlyABorrowedListIsUsedAgain(t *testing.T) {
	var d Dirty[int]
	d.Mark(1)
	taken := d.Take()
	allocs := testing.AllocsPerRun(10, func() {
		d.Mark(2)
		if got := d.Borrow(); len(got) != 1 || got[0] != 2 || d.Any() {
			t.Errorf("borrowed %v", got)
		}
	})
	if taken[0] != 1 || allocs != 0 {
		t.Errorf("the taken list is %v, and borrowing makes %v allocations", taken, allocs)
	}
}
