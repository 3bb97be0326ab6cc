package swarm

import (
	"math/bits"

	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

const (
	firstRest, restTicks = 3 * tickRate, 6 * tickRate
	maxHives             = 8
	// offScreen is as near to a ship as anything may appear from nowhere.
	offScreen = 800 * fixed.One
)

// direct runs the waves, and keeps the field full.
func (g *Game) direct() {
	switch {
	case g.seated == 0:
	case g.rest > 1:
		g.rest--
	case g.rest == 1:
		g.beginWave()
	case g.hives.Len() == 0:
		g.rest = restTicks
		g.award(nobody, event{what: "cleared", points: 500 * min(g.wave, 100)})
	}
	for e := range g.hives.Each() {
		if g.traits.Get(e).Seat != nobody && g.due(e, tickRate) && g.world.Len() < MaxObjects {
			g.scatter(g.randomEnemy(), 1+min(int(g.wave), 8)/2, g.bodies.Get(e).At)
		}
	}
	g.populate(8)
}

// beginWave plants hives around the first ship, and closes a ring of enemies on it.
func (g *Game) beginWave() {
	g.wave, g.rest = g.wave+1, 0
	level, seat := min(int(g.wave), 50), bits.TrailingZeros64(g.seated)
	team, turn := g.ships[seat].At, g.random.Range(0, fixed.TwoPi)
	count := min(1+level, maxHives)
	for i := range count {
		at := team.Add(inward(team, fixed.Polar(turn+fixed.Num(i)*fixed.One*3/4, g.random.Range(1000*fixed.One, 1900*fixed.One))))
		if t := g.traits.Get(g.spawn(hive, at, vec{}, nobody)); t != nil {
			t.HP = uint16((15 + 10*level) * (1 + bits.OnesCount64(g.seated)))
			t.MaxHP = t.HP
		}
	}
	for range min(20+20*level, 200, MaxObjects-g.world.Len()) {
		out := inward(team, fixed.Polar(g.random.Range(0, fixed.TwoPi), offScreen))
		g.spawn(mote, team.Add(out), towards(out, -kinds[mote].speed), seat)
	}
	g.emit(event{what: "wave", seat: nobody})
}

// inward turns an offset back from any edge of the field that it would cross.
func inward(from, offset vec) vec {
	to := from.Add(offset)
	if onField(to).X != to.X {
		offset.X = -offset.X
	}
	if onField(to).Y != to.Y {
		offset.Y = -offset.Y
	}
	return offset
}

// populate tries so many places for what the field is short of.
func (g *Game) populate(tries int) {
	want := int(g.objects)
	if want == 0 {
		want = 4000 + 750*min(int(g.wave), 8)
	}
	for ; tries > 0 && g.world.Len() < want; tries-- {
		at, k := fixed.V(g.random.IntN(fieldWidth), g.random.IntN(fieldHeight)), rock
		if g.nearestShip(at, offScreen) != nobody || g.tick == 0 && at.Within(centre(), offScreen/2) {
			continue
		}
		if g.random.IntN(4) > 0 {
			k = g.randomEnemy()
		}
		g.spawn(k, at, g.drift(), nobody)
	}
}

// randomEnemy gives more of the harder kinds as the waves go by.
func (g *Game) randomEnemy() kind {
	level := min(int(g.wave), 8)
	switch luck := g.random.IntN(100); {
	case luck < 1+level:
		return brute
	case luck < 5+3*level:
		return spitter
	case luck < 13+5*level:
		return dart
	}
	return mote
}

func (g *Game) drift() vec {
	return vec{X: g.random.Range(-fixed.One, fixed.One), Y: g.random.Range(-fixed.One, fixed.One)}
}

func (g *Game) scatter(k kind, count int, at vec) {
	for range count {
		speed := g.drift()
		g.spawn(k, at.Add(speed.Scale(24*fixed.One)), speed.Scale(fixed.Half), nobody)
	}
}
