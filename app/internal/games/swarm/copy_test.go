package swarm

import (
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

const ticksAhead = 6

// crowded is four bots in the first wave on a full field, at the first tick at
// which the first is firing with about 100 things on its screen.
func crowded(b *testing.B) *table {
	g := newTable(4, 1, MaxObjects)
	for g.wave == 0 || g.world.Len() < MaxObjects || g.inView(0) < 98 || g.inView(0) > 110 || g.in.Of(0)[0]&keyFire == 0 {
		if g.play(1); g.tick > 60*tickRate {
			b.Fatal("the screen never held about 100 things")
		}
	}
	return g
}

// predict is what a session does each frame.
func predict(predicted *Game, from *table) {
	lockstep.Copy(predicted, from.Game, 1)
	for range ticksAhead {
		predicted.SetInput(from.in)
		lockstep.FastForward(predicted)
	}
}

// copyWhole is the fastest whole copy: a few memmoves, and nothing that Update makes anew.
func (g *Game) copyWhole(from *Game) {
	g.match, g.ships, g.grid.fresh = from.match, from.ships, false
	g.world.Copy(from.world)
}

func TestPredictionAllocatesNothing(t *testing.T) {
	master, predicted := newTable(4, 1, MaxObjects), New()
	master.in.Of(0)[0] = keyFire | keyRight
	master.run(tickRate)
	if allocs := testing.AllocsPerRun(20, func() { predict(predicted, master) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
	if held := predicted.world.Len(); held < 100 || held > 400 {
		t.Errorf("the copy holds %d of %d objects", held, master.world.Len())
	}
}

func TestACopyForeseesTheScreenAsTheWholeStateDoes(t *testing.T) {
	master, part, whole := newTable(4, 5, 2000), New(), New()
	master.play(firstRest)
	compared := 0
	for range 20 {
		master.play(7)
		predict(part, master)
		whole.copyWhole(master.Game)
		for range ticksAhead {
			whole.SetInput(master.in)
			whole.FastForward()
		}
		if part.ships != whole.ships {
			t.Fatalf("the ships differ at tick %d", master.tick)
		}
		whole.near(whole.ships[0].At, screen(0), func(e ecs.Entity, want *body) bool {
			if master.world.Alive(e) && whole.traits.Get(e).Kind != shot {
				if got := part.bodies.Get(e); got == nil || *got != *want {
					t.Fatalf("tick %d: object %v is %v, not %v", master.tick, e, got, want)
				}
				compared++
			}
			return true
		})
	}
	if compared < 200 {
		t.Errorf("only %d objects were on screen", compared)
	}
}

// BenchmarkPrediction sets a frame's prediction beside a rollback of the same game.
func BenchmarkPrediction(b *testing.B) {
	master, game := crowded(b), New()
	var history [ticksAhead]*Game
	for i := range history {
		history[i] = New()
	}
	run := func(name string, frame func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			frame()
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(master.world.Len()), "objects")
			b.ReportMetric(float64(master.inView(0)), "in-view")
			b.ReportMetric(float64(game.world.Len()), "simulated")
		})
	}
	run("FastForward", func() { predict(game, master) })
	run("Rollback", func() {
		game.copyWhole(master.Game)
		for _, saved := range history {
			game.SetInput(master.in)
			game.Update()
			saved.copyWhole(game)
		}
	})
	// Fast-forward also pays for the master's tick, which is one of a rollback's six.
	run("MasterTick", func() {
		if game.tick >= master.tick+ticksAhead*10 {
			game.copyWhole(master.Game)
		}
		game.SetInput(master.in)
		game.Update()
	})
}
