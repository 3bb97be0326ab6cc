package link

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheEarliestTimerIsFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var timers timerHeap
	var links [100]Conn
	want := map[*Conn]instant{}
	for range 10_000 {
		c := &links[random.IntN(len(links))]
		switch _, held := want[c]; {
		case !held:
			timers.add(c)
			want[c] = 0
		case random.IntN(8) == 0:
			timers.remove(c)
			delete(want, c)
			continue
		}
		want[c] = instant(random.IntN(1000))
		timers.set(c, want[c])
		if first := timers[0]; first.at != slices.Min(slices.Collect(maps.Values(want))) || first.at != want[first.conn] || len(timers) != len(want) {
			t.Fatalf("the first of %d timers is at %v", len(timers), first.at)
		}
	}
}
