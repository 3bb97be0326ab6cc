package link

import (
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// worldSize is a large world, of 1.4 MB.
const worldSize = 43 * 32 << 10

// sendWorld returns how long a world takes over a link that has been open for a time, and the delays of hits meanwhile.
func sendWorld(t *testing.T, seed uint64, path simnet.Path, age time.Duration) (time.Duration, []time.Duration) {
	r := newRig(t, seed, path)
	p := r.join()
	r.Run(age)
	return transfer(r, p, Bulk, worldSize)
}

// The times here are simulated, so they are the same on any machine.
func TestJitterIsNotTakenForAQueue(t *testing.T) {
	seeds := testsize.Pick[uint64](t, 40, 4)
	for _, rtt := range []time.Duration{100 * ms, 300 * ms} {
		for name, path := range map[string]simnet.Path{
			"in order":  {Jitter: 25 * ms, InOrder: true},
			"reordered": {Jitter: 25 * ms},
			"stalls":    {Jitter: 25 * ms, InOrder: true, Stall: 200 * ms, StallEvery: 1700 * ms},
		} {
			t.Run(rtt.String()+" "+name, func(t *testing.T) {
				t.Parallel()
				steady, _ := sendWorld(t, 0, simnet.Path{Delay: rtt / 2}, time.Second)
				if steady > 8*rtt {
					t.Errorf("took %v on a steady path", steady)
				}
				path.Delay = rtt / 2
				for seed := range seeds {
					if took, _ := sendWorld(t, seed, path, time.Second); took > 2*steady+path.Stall {
						t.Errorf("seed %d took %v, against %v on a steady path", seed, took, steady)
					}
				}
			})
		}
	}
}

func TestAJitteryPathIsFilledWhateverElseIsWrongWithIt(t *testing.T) {
	seeds := testsize.Pick[uint64](t, 8, 1)
	for _, test := range []struct {
		name        string
		path        simnet.Path
		within, hit time.Duration // the median hit
	}{
		{"2% loss", simnet.Path{Loss: 0.02}, 2 * time.Second, 75 * ms},
		{"10% loss", simnet.Path{Loss: 0.1}, 4 * time.Second, 80 * ms},
		// The world and the hits need 52 s, 6 s and 1.2 s of these three.
		{"256 kbit/s", simnet.Path{BitsPerSecond: 256_000, QueueBytes: 32_000}, 58 * time.Second, 115 * ms},
		{"2 Mbit/s", simnet.Path{BitsPerSecond: 2_000_000, QueueBytes: 250_000}, 9 * time.Second, 90 * ms},
		{"10 Mbit/s", simnet.Path{BitsPerSecond: 10_000_000, QueueBytes: 1_250_000}, 3 * time.Second, 110 * ms},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.path.Delay, test.path.Jitter = 50*ms, 25*ms
			for seed := range 2 * seeds {
				test.path.InOrder = seed%2 == 0
				if took, hits := sendWorld(t, seed, test.path, time.Second); took > test.within || hits[len(hits)/2] > test.hit {
					t.Errorf("seed %d took %v with hits of %v; want %v and %v", seed, took, hits[len(hits)/2], test.within, test.hit)
				}
			}
		})
	}
}

func TestATransferFollowsAPathThatChanges(t *testing.T) {
	t.Parallel()
	at := func(rtt time.Duration, kilobits int) simnet.Path {
		return simnet.Path{Delay: rtt / 2, Jitter: 3 * ms, InOrder: true, BitsPerSecond: kilobits * 1000, QueueBytes: 250_000}
	}
	for _, test := range []struct {
		name          string
		before, after simnet.Path
		within        time.Duration
	}{
		{"slower", at(40*ms, 2000), at(40*ms, 500), 22 * time.Second},
		{"faster", at(40*ms, 256), at(40*ms, 10_000), 5 * time.Second},
		{"longer", at(40*ms, 1000), at(250*ms, 1000), 16 * time.Second},
		{"shorter", at(250*ms, 1000), at(40*ms, 1000), 15 * time.Second},
	} {
		r := newRig(t, 1, test.before)
		p := r.join()
		r.Run(time.Second)
		r.After(2*time.Second, func() { r.SetDefault(test.after) })
		took, hits := transfer(r, p, Bulk, worldSize)
		t.Logf("%s: took %v; hits: median %v, worst %v", test.name, took, hits[len(hits)/2], slices.Max(hits))
		if hit := hits[len(hits)/2]; took > test.within || hit > test.after.Delay+50*ms {
			t.Errorf("%s: want within %v, and the median hit queued for under 50ms", test.name, test.within)
		}
	}
}

// A VPN falls back to its relay, or a guest to another network.
func TestATransferIsQuickOnARouteThatHasGrownLonger(t *testing.T) {
	seeds := testsize.Pick[uint64](t, 10, 2)
	for name, change := range map[string]func(*rig, *player, simnet.Path){
		"before":  func(r *rig, _ *player, far simnet.Path) { r.SetDefault(far); r.Run(2 * time.Second) },
		"at once": func(r *rig, _ *player, far simnet.Path) { r.SetDefault(far) },
		"during":  func(r *rig, _ *player, far simnet.Path) { r.After(100*ms, func() { r.SetDefault(far) }) },
		"with a new address": func(r *rig, p *player, far simnet.Path) {
			r.After(100*ms, func() { r.SetDefault(far); p.port.Move(playerAddr(2, 5000)) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range seeds {
				r := newRig(t, seed, clean)
				p := r.join()
				r.Run(20 * time.Second)
				change(r, p, simnet.Path{Delay: 150 * ms, Jitter: 25 * ms, InOrder: seed%2 == 0})
				if took, _ := transfer(r, p, Bulk, worldSize); took > 7*time.Second {
					t.Errorf("seed %d took %v", seed, took)
				}
			}
		})
	}
}

func TestATransferNeedsNoRoundTripBeforeIt(t *testing.T) {
	for seed := range testsize.Pick[uint64](t, 20, 2) {
		if took, _ := sendWorld(t, seed, simnet.Path{Delay: 150 * ms, Jitter: 25 * ms, InOrder: seed%2 == 0}, 0); took > 4*time.Second {
			t.Errorf("seed %d took %v", seed, took)
		}
	}
}
