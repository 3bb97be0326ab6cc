package swarm

import (
	"math"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/games/swarm/scene"
	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

// margin is how far beyond the screen things are predicted: what a flying ship and
// a charging dart close in 8 ticks, which is as far as a session likes to guess.
const margin = 8 * (8 + 15)

// screen is half of one, with a border.
func screen(border int) vec { return fixed.V(scene.ViewWidth/2+border, scene.ViewHeight/2+border) }

// Copy takes the ships, the hives, and what is on or near the local ships' screens.
func (g *Game) Copy(from *Game, local uint64) {
	g.match, g.ships, g.grid.fresh = from.match, from.ships, false
	g.events, g.picked = g.events[:0], g.picked[:0]
	pick := func(e ecs.Entity, _ *body) bool {
		g.picked = append(g.picked, e)
		return true
	}
	for e := range from.hives.Each() {
		pick(e, nil)
	}
	for seat := range eachSeat(local & from.seated) {
		from.near(from.ships[seat].At, screen(margin), pick)
	}
	if local&from.seated == 0 {
		from.near(from.lookout(), screen(margin), pick)
	}
	g.world.CopyOnly(from.world, g.picked)
}

// lookout is what someone with no ship watches.
func (g *Game) lookout() vec {
	for seat := range eachSeat(g.seated) {
		return g.ships[seat].At
	}
	return centre()
}

// smooth keeps the third state, of which only the ships' places are drawn. Each
// flies on as predicted, and closes on its predicted place over about 100 ms.
func smooth(smoothed, predicted *Game, elapsed time.Duration) {
	const closing, tooFar = 100 * time.Millisecond, 300 * fixed.One
	ticks := fixed.Num(min(elapsed, time.Second).Seconds() * tickRate * float64(fixed.One))
	share := fixed.Num((1 - math.Exp(-float64(elapsed)/float64(closing))) * float64(fixed.One))
	for seat := range eachSeat(predicted.seated) {
		at, goal := &smoothed.ships[seat].At, &predicted.ships[seat]
		if *at = at.Add(goal.Speed.Scale(ticks)).Lerp(goal.At, share); !at.Within(goal.At, tooFar) {
			*at = goal.At
		}
	}
}
