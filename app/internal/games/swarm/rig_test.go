package swarm

import (
	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// table is a game and the inputs that stand.
type table struct {
	*Game
	in lockstep.Inputs
}

func newTable(seats int, seed uint64, objects uint16) *table {
	t := &table{Game: New(), in: lockstep.Inputs{Present: 1<<seats - 1, Size: inputSize, Data: make([]byte, maxSeats*inputSize)}}
	t.Initialize(Setup(maxSeats, seed, objects))
	return t
}

// bare is a table with ships that can be hurt, and nothing else on the field.
func bare(seats int) *table {
	t := newTable(seats, 1, 1)
	t.run(1)
	t.world.Clear()
	t.spawn(rock, vec{}, vec{}, nobody)
	t.rest = restTicks
	for seat := range seats {
		t.ships[seat].Shield = 0
	}
	return t
}

func (t *table) run(ticks int) {
	for range ticks {
		t.SetInput(t.in)
		t.Update()
	}
}

// play has bots fly for so many ticks.
func (t *table) play(ticks int) {
	for range ticks {
		for seat := range eachSeat(t.in.Present) {
			t.Pilot(seat, t.in.Of(seat))
		}
		t.run(1)
	}
}

func (g *Game) inView(seat int) (count int) {
	g.near(g.ships[seat].At, screen(0), func(ecs.Entity, *body) bool {
		count++
		return true
	})
	return count
}
