package swarm

import (
	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

const (
	blastRadius, blastDamage = 420 * fixed.One, 16
	ramDamage                = 3
	// A thing looks round for a ship on one tick in so many.
	lookEvery = 8
)

// collide is the part of a tick that FastForward skips.
func (g *Game) collide() {
	for e := range g.shots.Each() {
		g.strike(e)
	}
	for seat := range eachSeat(g.seated) {
		if g.ships[seat].HP > 0 {
			g.touch(seat)
		}
	}
	for e, t := range g.traits.Each() {
		if kinds[t.Kind].sight > 0 && g.due(e, lookEvery) {
			g.look(e, t)
		}
	}
}

func (g *Game) strike(missile ecs.Entity) {
	at, seat := g.bodies.Get(missile).At, int(g.traits.Get(missile).Seat)
	g.touching(at, kinds[shot].radius, func(e ecs.Entity, _ *body, t *trait) bool {
		if !t.Kind.solid() {
			return true
		}
		g.world.Destroy(missile)
		g.damage(e, 1, seat)
		return false
	})
}

// touch is what a ship does to the things around it, and they to it.
func (g *Game) touch(seat int) {
	s := &g.ships[seat]
	if s.Bombing {
		s.Bombs -= min(s.Bombs, 1)
		g.emit(event{what: "blast", at: s.At, radius: blastRadius, seat: seat})
		g.touching(s.At, blastRadius, func(e ecs.Entity, _ *body, t *trait) bool {
			if t.Kind.solid() {
				g.damage(e, blastDamage, seat)
			} else if t.Kind == spit {
				g.world.Destroy(e)
			}
			return true
		})
	}
	g.touching(s.At, shipRadius, func(e ecs.Entity, _ *body, t *trait) bool {
		switch {
		case t.Kind.pickup():
			g.collect(seat, t.Kind)
			g.world.Destroy(e)
		case t.Kind.solid() && s.dashing():
			g.damage(e, ramDamage, seat)
		case t.Kind == shot || s.dashing() || s.Shield > 0:
		case t.Kind == spit:
			g.hurt(seat)
			g.world.Destroy(e)
		default:
			g.hurt(seat)
			g.damage(e, ramDamage, seat)
		}
		return s.HP > 0
	})
}

// look picks a thing's ship, and keeps those that chase one from piling up.
func (g *Game) look(e ecs.Entity, t *trait) {
	b, sight := g.bodies.Get(e), kinds[t.Kind].sight
	if t.Seat != nobody {
		sight += sight / 2 // a chase is not given up at once
	}
	if t.Seat = g.nearestShip(b.At, sight); t.Seat == nobody {
		if t.Round = 0; !b.Speed.Within(vec{}, 2*fixed.One) {
			b.Speed = b.Speed.Scale(fixed.Half)
		}
		return
	}
	if t.Kind < hive {
		g.touching(b.At, kinds[t.Kind].radius, func(other ecs.Entity, its *body, what *trait) bool {
			crowded := other != e && what.Kind.solid()
			if crowded {
				b.Speed = b.Speed.Lerp(towards(b.At.Sub(its.At), 6*fixed.One), fixed.Half)
			}
			return !crowded
		})
	}
}

func (g *Game) damage(e ecs.Entity, amount uint16, seat int) {
	t, at := g.traits.Get(e), g.bodies.Get(e).At
	k := t.Kind
	if t.HP > amount {
		t.HP, t.Flash = t.HP-amount, 3
		g.emit(event{what: "hit", of: kinds[k].name, at: at, radius: kinds[k].radius, seat: seat})
		return
	}
	g.world.Destroy(e)
	g.award(seat, event{what: "kill", of: kinds[k].name, at: at, radius: kinds[k].radius, points: kinds[k].points})
	if k.enemy() {
		g.kills++
	}
	switch luck := g.random.IntN(200); {
	case k == hive:
		g.razed++
		g.scatter(gem, 12, at)
		g.scatter(power, 1, at)
		g.scatter(repair, 1, at)
	case k == brute:
		g.scatter(mote, 6, at)
	case luck < 3:
		g.scatter(repair, 1, at)
	case luck < 4:
		g.scatter(bomb, 1, at)
	case luck < 5:
		g.scatter(power, 1, at)
	case luck < 50 || k == rock:
		g.scatter(gem, 1, at)
	}
}

func (g *Game) collect(seat int, k kind) {
	s := &g.ships[seat]
	switch k {
	case repair:
		s.HP = min(s.HP+2, maxHP)
	case power:
		s.Power = min(s.Power+1, maxPower)
	case bomb:
		s.Bombs = min(s.Bombs+1, maxBombs)
	}
	g.award(seat, event{what: "pickup", of: kinds[k].name, at: s.At, radius: kinds[k].radius, points: kinds[k].points})
}

// award scores an event for the team, and for a ship unless it has left.
func (g *Game) award(seat int, e event) {
	if g.score += int64(e.points); g.seated>>seat&1 != 0 {
		g.ships[seat].Score += int64(e.points)
	}
	e.seat = seat
	g.emit(e)
}
