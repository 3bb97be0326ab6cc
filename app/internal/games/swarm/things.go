package swarm

import (
	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

type kind uint8

// The kinds up to rock can be shot, and those from gem on are picked up.
const (
	mote kind = iota
	dart
	spitter
	brute
	hive
	rock
	shot
	spit
	gem
	repair
	power
	bomb
	kindCount
)

func (k kind) enemy() bool  { return k <= hive }
func (k kind) solid() bool  { return k <= rock }
func (k kind) pickup() bool { return k >= gem }

// kinds is never changed. sight is how near a ship must come to be noticed, and
// life how long the thing lasts, if not for ever.
var kinds = [kindCount]struct {
	name                 string
	radius, speed, sight fixed.Num
	hp, life             uint16
	points               int32
}{
	mote:    {name: "mote", radius: 11 * fixed.One, speed: 9 * fixed.Half, sight: 620 * fixed.One, hp: 1, points: 10},
	dart:    {name: "dart", radius: 12 * fixed.One, speed: 15 * fixed.One, sight: 480 * fixed.One, hp: 2, points: 25},
	spitter: {name: "spitter", radius: 16 * fixed.One, speed: 2 * fixed.One, sight: 520 * fixed.One, hp: 4, points: 40},
	brute:   {name: "brute", radius: 30 * fixed.One, speed: 5 * fixed.Half, sight: 620 * fixed.One, hp: 16, points: 100},
	hive:    {name: "hive", radius: widest, sight: 800 * fixed.One, points: 1000},
	rock:    {name: "rock", radius: 24 * fixed.One, hp: 5, points: 5},
	shot:    {name: "shot", radius: 6 * fixed.One, life: 24},
	spit:    {name: "spit", radius: 6 * fixed.One, speed: 6 * fixed.One, life: 100},
	gem:     {name: "gem", radius: 7 * fixed.One, speed: 13 * fixed.One, sight: 190 * fixed.One, life: 12 * tickRate, points: 20},
	repair:  {name: "repair", radius: 12 * fixed.One, speed: 10 * fixed.One, sight: 140 * fixed.One, life: 25 * tickRate},
	power:   {name: "power", radius: 12 * fixed.One, speed: 10 * fixed.One, sight: 140 * fixed.One, life: 25 * tickRate},
	bomb:    {name: "bomb", radius: 12 * fixed.One, speed: 10 * fixed.One, sight: 140 * fixed.One, life: 25 * tickRate},
}

const (
	widest = 56 * fixed.One
	nobody = 255
	// A thing steers on one tick in so many, and not all on the same one.
	steerEvery = 4
	// A dart's round, in steers: it stops, flashes, and charges.
	dartFlashes, dartCharges, dartRound = 5, 10, 17
	spitterRound, hiveRound             = 16, 22
)

type body struct{ At, Speed vec }

type trait struct {
	Kind kind
	// Seat is a shot's owner, or the ship that anything else has noticed, or nobody.
	Seat uint8
	// Flash counts down from a hit, and Round counts the steers of an attack.
	Flash, Round    uint8
	HP, MaxHP, Life uint16
}

func centre() vec { return fixed.V(fieldWidth/2, fieldHeight/2) }

func onField(at vec) vec {
	return vec{X: at.X.Clamp(0, fieldWidth*fixed.One), Y: at.Y.Clamp(0, fieldHeight*fixed.One)}
}

func inBox(at, middle, half vec) bool {
	x, y := at.X-middle.X, at.Y-middle.Y
	return -half.X <= x && x <= half.X && -half.Y <= y && y <= half.Y
}

// spawn returns ecs.None if the world is full.
func (g *Game) spawn(k kind, at, speed vec, seat int) ecs.Entity {
	e := g.world.Create()
	if e == ecs.None {
		return e
	}
	at = onField(at)
	g.bodies.Set(e, body{At: at, Speed: speed})
	g.traits.Set(e, trait{Kind: k, Seat: uint8(seat), HP: kinds[k].hp, MaxHP: kinds[k].hp, Life: kinds[k].life})
	switch k {
	case shot:
		g.shots.Set(e, struct{}{})
	case hive:
		g.hives.Set(e, struct{}{})
	}
	if g.grid.fresh {
		g.grid.add(e, at)
	}
	return e
}

// due reports whether it is an entity's turn, for something done on one tick in so many.
func (g *Game) due(e ecs.Entity, every uint32) bool {
	return (uint32(g.tick)+e.Generation())%every == 0
}

func (g *Game) moveThings() {
	for e, t := range g.traits.Each() {
		b := g.bodies.Get(e)
		if t.Life == 1 {
			g.world.Destroy(e)
			continue
		}
		t.Life, t.Flash = t.Life-min(t.Life, 1), t.Flash-min(t.Flash, 1)
		if t.Seat != nobody && t.Kind != shot && g.due(e, steerEvery) {
			g.steer(b, t)
		}
		next := b.At.Add(b.Speed)
		if b.At = onField(next); b.At.X != next.X {
			b.Speed.X = -b.Speed.X
		} else if b.At.Y != next.Y {
			b.Speed.Y = -b.Speed.Y
		}
	}
}

// steer is what a thing does about the ship that it has noticed. It draws no
// random numbers, so a copy that holds only some things foresees it exactly.
func (g *Game) steer(b *body, t *trait) {
	to, speed := g.ships[t.Seat].At.Sub(b.At), kinds[t.Kind].speed
	switch t.Kind {
	case dart:
		if t.Round = (t.Round + 1) % dartRound; t.Round < dartCharges {
			b.Speed = b.Speed.Lerp(towards(to, fixed.Half), fixed.Half)
		} else if t.Round == dartCharges {
			b.Speed = towards(to, speed)
		}
	case spitter:
		if to.Within(vec{}, 260*fixed.One) {
			speed = -speed
		}
		b.Speed = b.Speed.Lerp(towards(to, speed), fixed.Half)
		if t.Round = (t.Round + 1) % spitterRound; t.Round == 0 {
			g.spawn(spit, b.At, towards(to, kinds[spit].speed), nobody)
		}
	case hive:
		if t.Round = (t.Round + 1) % hiveRound; t.Round == 0 {
			spokes := 8 + 2*min(int(g.wave), 8)
			for spoke := range spokes {
				g.spawn(spit, b.At, towards(to, kinds[spit].speed*2/3).Rotate(fixed.TwoPi*fixed.Num(spoke)/fixed.Num(spokes)), nobody)
			}
		}
	case mote, brute:
		speed += fixed.Num(min(g.wave, 12)) * fixed.One / 6
		b.Speed = b.Speed.Lerp(towards(to, speed), fixed.One/3)
	default:
		b.Speed = towards(to, speed)
	}
}

func towards(v vec, speed fixed.Num) vec { return v.Unit().Scale(speed) }
