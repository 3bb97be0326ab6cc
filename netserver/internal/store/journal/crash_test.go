package journal_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/simdisk"
)

// batchOf returns a batch that differs for each n, in length too.
func batchOf(n int) *kv.Batch {
	var b kv.Batch
	b.Put(fmt.Sprint("row/", n), bytes.Repeat([]byte{byte(n)}, 1+n*7%60))
	b.Delete("gone")
	b.DeletePrefix("old/")
	return &b
}

func replay(fsys journal.FS, after journal.Position) (*journal.Journal, []*kv.Batch, error) {
	batches := []*kv.Batch{}
	j, err := journal.Open(fsys, after, func(position journal.Position, b *kv.Batch) error {
		if want := after + journal.Position(len(batches)) + 1; position != want {
			return fmt.Errorf("replayed position %d, want %d", position, want)
		}
		batches = append(batches, b)
		return nil
	})
	return j, batches, err
}

// Each life of the process appends to a failing disk until it is killed or loses
// power at some operation. The next life must find all that was accepted or
// replayed before, and at most the one batch that was under way.
func TestNothingAcceptedIsLost(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 1))
		disk := simdisk.New(seed)
		accepted := []*kv.Batch{}
		var underWay *kv.Batch
		made := 0
		for life := range 20 {
			if random.IntN(2) == 0 {
				disk.Crash()
			}
			disk.Faults = simdisk.Faults{Write: random.Float64() / 10, Sync: random.Float64() / 5}
			disk.FailAfter(random.IntN(30))
			after := random.IntN(len(accepted)+1) * random.IntN(2)
			j, found, err := replay(disk, journal.Position(after))
			if errors.Is(err, simdisk.ErrFault) {
				continue
			}
			if underWay != nil && after+len(found) == len(accepted)+1 {
				accepted = append(accepted, underWay)
			}
			if err != nil || !reflect.DeepEqual(found, accepted[after:]) {
				t.Fatalf("seed %d, life %d: found %d of %d batches: %v", seed, life, after+len(found), len(accepted), err)
			}
			underWay = nil
			j.SegmentSize = 300
			for range random.IntN(12) {
				if underWay == nil {
					made++
					underWay = batchOf(made)
				}
				if position, err := j.Append(underWay); err == nil {
					accepted, underWay = append(accepted, underWay), nil
					if int(position) != len(accepted) {
						t.Fatalf("seed %d: batch %d got position %d", seed, len(accepted), position)
					}
				}
			}
		}
	}
}
