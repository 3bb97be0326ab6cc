package sim

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/simnet"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

var costTrials = flag.Int("cost-trials", 8, "random matches in TestMatchFitsAnyPC")

// heavy needs 20 ms of each 33 ms tick, at a ping of 80 ms.
var heavy = trial{
	tickRate: 30, frameRate: 120, tick: 20 * time.Millisecond, path: simnet.Path{Delay: 40 * time.Millisecond}, game: "full", policy: "advance",
}

func (t trial) costing(tick time.Duration) trial {
	t.tick = tick
	return t
}

// playsWell demands five sixths of the pictures that there can be, from the start of a match on.
func playsWell(t *testing.T, trial trial) {
	t.Helper()
	r := newPair(t, trial)
	r.play(1500 * time.Millisecond)
	l, status := r.play(8*time.Second), r.slow.status()
	t.Logf("%+v: %+v, delay %d", trial, l, status.Delay)
	r.demand("enough pictures", l.pictures >= float64(min(trial.tickRate, trial.frameRate))*5/6, l)
	r.demand("under 5% of inputs late", l.late < 0.05, l)
	r.demand("a steady delay", l.changes <= 4, l)
	r.demand("a master that keeps up", r.mate.status().Tick-status.Tick <= 2+trial.tickRate/6, l)
	r.demand("a teammate at full speed", l.mateTicks >= 0.95*float64(trial.tickRate), l)
	r.demand("no desync", status.Desyncs == 0, l)
}

func TestMatchFitsAHeavyGame(t *testing.T) {
	t.Parallel()
	for i, frameRate := range testsize.Pick(t, []int{30, 60, 120, 240}, []int{30}) {
		for j, game := range []string{"plain", "saving", "full"} {
			trial := heavy
			trial.frameRate, trial.game, trial.vsync, trial.skipReplay = frameRate, game, (i+j)%2 == 0, j == i%3
			playsWell(t, trial)
		}
		trial := heavy.costing(11 * time.Millisecond)
		trial.tickRate, trial.frameRate = 60, frameRate
		playsWell(t, trial)
	}
}

func TestMatchFitsAnyPC(t *testing.T) {
	t.Parallel()
	chance := rand.New(rand.NewPCG(16, 0))
	pick := func(from ...int) int { return from[chance.IntN(len(from))] }
	for range *costTrials {
		trial := trial{
			tickRate: pick(10, 20, 30, 60, 120), frameRate: pick(30, 60, 120, 240), game: []string{"plain", "saving", "full"}[chance.IntN(3)],
			skipReplay: pick(0, 1) == 1, vsync: pick(0, 1) == 1, policy: []string{"advance", "advance", "wait"}[chance.IntN(3)],
			path: simnet.Path{Delay: time.Duration(pick(1, 20, 40, 75, 150)) * time.Millisecond},
		}
		trial.tick = time.Second / time.Duration(trial.tickRate) * time.Duration(pick(0, 2, 5, 10, 15, 20, 30, 45, 60, 66)) / 100
		// No session can show each tick if waiting for the display makes its frame outlast it.
		if period := time.Second / time.Duration(trial.frameRate); trial.tickRate < trial.frameRate {
			trial.vsync = trial.vsync && (trial.tick*21/20+period).Truncate(period) <= time.Second/time.Duration(trial.tickRate)
		}
		if pick(0, 1) == 1 {
			trial.path.Jitter, trial.path.Loss = 5*time.Millisecond, 0.02
		}
		playsWell(t, trial)
	}
}

func TestMatchPredictsOnceATick(t *testing.T) {
	t.Parallel()
	for _, skip := range []bool{false, true} {
		trial := heavy.costing(0)
		trial.frameRate, trial.skipReplay = 240, skip
		r := newPair(t, trial)
		r.slow.restless, r.mate.restless = false, false
		r.play(2 * time.Second)
		clear(r.slow.calls)
		r.play(time.Second)
		want := [3]int{30, 30, 30 * 6}
		if skip {
			want = [3]int{30, 0, 30}
		}
		for i, kind := range []string{"update", "copy", "forward"} {
			if got := r.slow.calls[kind]; got < want[i]*29/30 || got > want[i]*31/30 {
				t.Errorf("SkipReplay %v: %d calls of %s in a second, want %d", skip, got, kind, want[i])
			}
		}
	}
}

func TestMatchSkipsOnlyReplaysThatChangeNothing(t *testing.T) {
	t.Parallel()
	var seen [2][]uint64
	for i := range seen {
		trial := heavy.costing(0)
		trial.skipReplay, trial.path = i == 1, simnet.Path{Delay: 50 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.35}
		r := newPair(t, trial)
		for range 1000 {
			if r.play(time.Millisecond); r.slow.status().Phase.Drawable() {
				seen[i] = append(seen[i], r.slow.session.Predicted().state().hash)
			}
		}
		equal(r.evening, "some inputs were late", r.slow.status().Late > 0, true)
	}
	for frame, hash := range seen[0] {
		if seen[1][frame] != hash {
			t.Fatalf("frame %d differs with SkipReplay", frame)
		}
	}
}

func TestMatchDelayFollowsTheCost(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"plain", "full"} {
		trial := heavy.costing(time.Millisecond)
		trial.game = game
		r := newPair(t, trial)
		l := r.play(3 * time.Second)
		r.demand("no delay for a light game", r.slow.status().DelayReason == lockstep.NoDelay && r.slow.status().Delay == 0, l)

		r.setTick(5 * time.Millisecond)
		l = r.play(3 * time.Second)
		r.demand("some of each", r.slow.status().Delay == 3 && r.slow.status().Ahead >= 2 && l.back == 0, l)

		r.setTick(20 * time.Millisecond)
		l = r.play(3 * time.Second)
		status := r.slow.status()
		r.demand("no prediction", status.Ahead == 0 && status.Delay == 6 && status.DelayReason == lockstep.CostDelay && !status.TooSlow, l)
		r.demand("a smooth change", l.back == 0 && l.pictures >= 24 && l.late < 0.05, l)
		r.demand("the cost", status.Cost.Update == 20*time.Millisecond, l)

		r.setTick(time.Millisecond)
		l = r.play(10 * time.Second)
		r.demand("the delay gone, a tick at a time", r.slow.status().Delay == 0 && l.changes == 6 && l.step == 1, l)
	}
}

func TestMatchDelayHoldsOnAnUnevenCost(t *testing.T) {
	t.Parallel()
	r, changes := newPair(t, heavy.costing(5700*time.Microsecond)), 0 // three predicted ticks just fit
	r.play(2 * time.Second)
	for range 40 {
		r.setTick(5200*time.Microsecond + time.Duration(r.rand.IntN(1000))*time.Microsecond)
		changes += r.play(500 * time.Millisecond).changes
	}
	equal(r.evening, "the delay changed once at most", changes <= 1, true)
}

func TestMatchForgetsAHitch(t *testing.T) {
	t.Parallel()
	for _, tick := range []time.Duration{time.Millisecond, 5 * time.Millisecond, 20 * time.Millisecond} {
		r := newPair(t, heavy.costing(tick))
		r.play(8 * time.Second)
		before := r.slow.status()
		r.slow.hitch = 400 * time.Millisecond
		l := r.play(2 * time.Second)
		r.demand("the same delay throughout", l.changes == 0 && r.slow.status().Late > before.Late, l)
		r.demand("no more prediction", r.slow.status().Ahead <= before.Ahead+1, l)
		r.demand("no backlog", r.mate.status().Tick-r.slow.status().Tick <= 1, l)
	}
}

func TestMatchKeepsAFixedDelayPlayable(t *testing.T) {
	t.Parallel()
	for delay, extra := range map[int]int{0: 6, 2: 4, 6: 0, 20: 0} {
		r := newPair(t, heavy)
		r.slow.session.SetDelay(delay)
		r.play(2 * time.Second)
		l, status := r.play(3*time.Second), r.slow.status()
		r.demand("the delay as set", status.Delay == delay && status.ExtraDelay == extra && status.DelayReason == lockstep.FixedDelay, l)
		r.demand("25 pictures a second", l.pictures >= 25 && l.late < 0.05, l)
	}
}

func TestMatchGoesOnWithoutAPCThatIsTooSlow(t *testing.T) {
	eachPolicy(t, func(t *testing.T, policy string) {
		trial := heavy.costing(60 * time.Millisecond)
		trial.policy = policy
		r := newPair(t, trial)
		r.play(2 * time.Second)
		l := r.play(20 * time.Second)
		r.demand("a teammate at full speed", l.mateTicks > 29.5 && r.mate.status().Late == 0 && r.mate.status().Desyncs == 0, l)
		r.demand("short frames", l.longest < 100*time.Millisecond, l)
		r.demand("to be told", r.slow.status().TooSlow && r.slow.status().Phase == lockstep.CatchingUp, l)

		r.setTick(time.Millisecond)
		l = r.play(3 * time.Second)
		r.demand("to play again once it can", r.slow.status().Phase == lockstep.Playing, l)
	})
}

func TestMatchAsksAPCThatKeepsUpForItsState(t *testing.T) {
	t.Parallel()
	r := newPair(t, heavy.costing(60*time.Millisecond)) // its seat has the first turn
	r.play(15 * time.Second)
	r.slow.frozen, r.slow.costs = false, nil
	third := r.join()
	r.slow.frozen = true
	r.setTick(60 * time.Millisecond)
	late := r.teammate(third)
	l := r.play(2 * time.Second)
	r.demand("a prompt late join", late.status().Repairs == 1 && r.slow.status().TooSlow, l)
}

func TestMatchClosesEachGameOnce(t *testing.T) {
	t.Parallel()
	r := newPair(t, heavy.costing(0))
	r.play(2 * time.Second)
	equal(r.evening, "open games", len(r.mate.open), 2)

	r.slow.refusals, r.mate.refusals = 1, 1
	r.mate.session.Master().state().hash++
	r.play(10 * time.Second)
	equal(r.evening, "a state was refused", r.mate.calls["load"]+r.slow.calls["load"] > 1, true)
	equal(r.evening, "repairs", r.mate.status().Repairs+r.slow.status().Repairs, 1)
	equal(r.evening, "open games after a repair", len(r.mate.open)+len(r.slow.open), 4)

	r.slow.EndHunt()
	r.play(time.Second)
	equal(r.evening, "open games after the hunt", len(r.mate.open)+len(r.slow.open), 0)
}
