package proxy

import (
	"math"
	"testing"
	"time"
)

func TestAPathLosesItsShareInRunsOfItsBurst(t *testing.T) {
	const sent = 2_000_000 // one a millisecond
	for burst, wantRun := range map[time.Duration]float64{0: 1, 50 * time.Millisecond: 50} {
		p := newPath(Impairment{Loss: 0.02, Burst: burst}, 1, 1)
		var lost, runs float64
		before := false
		for i := range sent {
			now := p.loses(time.Duration(i) * time.Millisecond)
			if now {
				if lost++; !before {
					runs++
				}
			}
			before = now
		}
		if math.Abs(lost/sent-0.02) > 0.002 || math.Abs(lost/runs/wantRun-1) > 0.05 {
			t.Errorf("bursts of %v: lost %.4f, in runs of %.1f", burst, lost/sent, lost/runs)
		}
	}
}

func TestAPathKeepsTheOrderAndItsDelay(t *testing.T) {
	p := newPath(Impairment{Delay: 20 * time.Millisecond, Jitter: 5 * time.Millisecond}, 1, 1)
	var last time.Time
	for i := range 1000 {
		now := time.UnixMilli(int64(3 * i))
		at := p.arrival(now)
		if delay := at.Sub(now); at.Before(last) || delay < 15*time.Millisecond || delay > 25*time.Millisecond {
			t.Fatalf("datagram %d took %v", i, delay)
		}
		last = at
	}
}
