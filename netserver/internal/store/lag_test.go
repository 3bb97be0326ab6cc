package store

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
)

func TestACrowdsChangesAreAllThereHoweverTheyAreRead(t *testing.T) {
	var crowded atomic.Bool
	crowded.Store(true)
	dir := t.TempDir()
	s, err := Open(dir, Options{Crowded: crowded.Load})
	check(t, err)
	chance, want := rand.New(rand.NewPCG(1, 1)), map[string]string{}
	play := func() {
		for n := range 20 {
			var b kv.Batch
			for range 10 {
				switch key := fmt.Sprint(chance.IntN(30)); chance.IntN(12) {
				case 0:
					b.DeletePrefix(key)
					maps.DeleteFunc(want, func(have, _ string) bool { return strings.HasPrefix(have, key) })
				case 1, 2:
					b.Delete(key)
					delete(want, key)
				default:
					want[key] = fmt.Sprint(n)
					b.Put(key, []byte(want[key]))
				}
			}
			check(t, s.Commit(&b))
		}
		if at, _ := s.index.position(); at == s.position {
			t.Fatal("Badger has every batch already")
		}
	}
	play()
	expect(t, s, want)
	play()
	expect(t, open(t, copyOf(t, dir)), want) // as after a kill

	crowded.Store(false)
	check(t, s.Commit(&kv.Batch{}))
	if at, _ := s.index.position(); at != s.position {
		t.Errorf("with the crowd gone, Badger is at %d of %d", at, s.position)
	}
	crowded.Store(true)
	play()
	check(t, s.Close())
	again := open(t, dir)
	if expect(t, again, want); again.backedUp.Position != again.position {
		t.Errorf("the last backup is at %d of %d", again.backedUp.Position, again.position)
	}
}

func TestLagIsBoundedInTimeAndSize(t *testing.T) {
	var l lag
	now := time.Now()
	for range 3 {
		l.add(now, put("a", strings.Repeat("x", maxLagBytes-3)))
	}
	if l.due(now.Add(maxLag-1)) || !l.due(now.Add(maxLag)) || len(l.batch.Ops) != 1 {
		t.Errorf("%d changes of %d bytes", len(l.batch.Ops), l.bytes)
	}
	if l.add(now, put("b", "x")); !l.due(now) {
		t.Errorf("%d bytes may still wait", l.bytes)
	}
}
