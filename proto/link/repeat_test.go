package link

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// hunt sends two reliable messages and an unreliable one each frame, for two
// simulated minutes. It returns the p99 of the reliable ones' delay, and how
// often each was repeated.
func hunt(r *rig, p *player) (p99 time.Duration, repeats float64) {
	start, before := r.Now(), p.conn.Stats().Repeated
	var delays []time.Duration
	r.host.onReceived = func(_ *Conn, m Message) {
		if m.Class == Reliable {
			delays = append(delays, r.Now().Sub(start)-time.Duration(binary.BigEndian.Uint64(m.Body)))
		}
	}
	for range 7200 {
		message := binary.BigEndian.AppendUint64(nil, uint64(r.Now().Sub(start)))
		for _, class := range []Class{Reliable, Reliable, Unreliable} {
			r.send(&p.side, class, append(message, make([]byte, 56)...))
		}
		r.Run(time.Second / 60)
	}
	r.await("every message", time.Minute, func() bool { return len(delays) == 14400 })
	slices.Sort(delays)
	return delays[len(delays)*99/100], float64(p.conn.Stats().Repeated-before) / float64(len(delays))
}

// The times here are simulated, so they are the same on any machine.
func TestRepeatsFollowTheLoss(t *testing.T) {
	for _, test := range []struct {
		name         string
		path         simnet.Path
		p99          time.Duration
		fewest, most float64
	}{
		{"clean", simnet.Path{}, 25 * ms, 0, 0.001},
		{"2% loss", simnet.Path{Loss: 0.02}, 36 * ms, 0.9, 1.8},
		{"10% loss", simnet.Path{Loss: 0.1}, 48 * ms, 1.9, 2.8},
		{"bursts", simnet.Path{BurstLoss: 0.02, BurstLength: 50 * ms}, 70 * ms, 0.5, 2},
		{"jittery", simnet.Path{Loss: 0.02, Jitter: 18 * ms}, 55 * ms, 0.9, 2.5},
		// The messages alone take 130 kbit/s, so there is no room to repeat them.
		{"lossy and full", simnet.Path{Loss: 0.02, BitsPerSecond: 160_000}, 500 * ms, 0, 0.1},
		{"lossy and policed", simnet.Path{Loss: 0.02, BitsPerSecond: 160_000, QueueBytes: 700}, 250 * ms, 0, 0.2},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.path.Delay, test.path.Jitter = 20*ms, max(test.path.Jitter, 5*ms)
			r := newRig(t, 1, test.path)
			p := r.join()
			p99, repeats := hunt(r, p)
			t.Logf("p99 %v, %.3f repeats; %+v", p99, repeats, p.conn.Stats())
			if p99 > test.p99 || repeats < test.fewest || repeats > test.most {
				t.Errorf("want a p99 within %v, and %v to %v repeats", test.p99, test.fewest, test.most)
			}
		})
	}
}

func TestRepeatsStopWhenTheLossDoes(t *testing.T) {
	r := newRig(t, 1, simnet.Path{Delay: 20 * ms, Loss: 0.1})
	p := r.join()
	hunt(r, p)
	r.SetDefault(clean)
	hunt(r, p)
	if _, repeats := hunt(r, p); repeats != 0 {
		t.Errorf("%v repeats", repeats)
	}
}

func TestATransferDoesNotReviveAnOldPause(t *testing.T) {
	r, now := restraint{}, clockStart
	queue := func(transferring bool) {
		for range 100 {
			r.measured(now, 40*ms, false)
		}
		r.measured(now, 200*ms, transferring)
		now += queueLasts
		r.measured(now, 200*ms, transferring)
	}
	for _, want := range []time.Duration{time.Second, 4 * time.Second, 16 * time.Second} {
		if queue(false); r.pausedUntil-now != want {
			t.Fatalf("paused for %v, want %v", r.pausedUntil-now, want)
		}
		now = r.pausedUntil
	}
	now += time.Hour
	queue(true)
	now = r.pausedUntil
	if queue(false); r.pausedUntil-now != minPause {
		t.Errorf("paused for %v an hour after the last time", r.pausedUntil-now)
	}
}
