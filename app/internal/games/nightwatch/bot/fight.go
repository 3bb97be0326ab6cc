package bot

import (
	"math"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/scene"
)

const (
	// swingReach is from the hunter's middle to the enemy's edge.
	swingReach  = 1.3
	reviveReach = 1.1
	// margin is the hunter's own width and a little more.
	margin = 0.55
	// sight is how many steps away an enemy is worth going for.
	sight = 11
	// late is the part of a windup after which only a roll will do.
	late = 0.7
)

// covers reports whether a blow would land on a hunter at a point.
func covers(threat *scene.Threat, at level.Vec) bool {
	offset, ahead := at.Sub(level.Vec{X: threat.X, Y: threat.Y}), level.Heading(threat.Facing)
	distance := offset.Len()
	switch threat.Shape {
	case "line":
		along, across := offset.Dot(ahead), offset.Dot(level.Vec{X: -ahead.Y, Y: ahead.X})
		return along > -margin && along < threat.Reach+margin && math.Abs(across) < threat.Spread/2+margin
	case "arc":
		off := math.Abs(math.Remainder(offset.Angle()-threat.Facing, 2*math.Pi))
		return distance < threat.Reach+margin && (distance < margin || off < threat.Spread/2+math.Asin(margin/distance))
	default:
		return distance < threat.Reach+margin
	}
}

func (b *Brain) threatened(at level.Vec) bool {
	for _, enemy := range b.frame.Enemies {
		if enemy.Threat != nil && covers(enemy.Threat, at) {
			return true
		}
	}
	return false
}

// evade walks out from under a blow, and rolls if it is about to land.
func (b *Brain) evade() bool {
	for _, shot := range b.frame.Shots {
		from, ahead := level.Vec{X: shot.X, Y: shot.Y}, level.Heading(shot.Facing)
		if covers(&scene.Threat{Shape: "line", X: shot.X, Y: shot.Y, Facing: shot.Facing, Reach: 1, Spread: 0.2}, b.at) && b.at.Sub(from).Dot(ahead) > 0 {
			b.move(level.Heading(shot.Facing + 2))
			b.press(&b.input.Dodge, &b.nextDodge, 0.1)
			return true
		}
	}
	for _, enemy := range b.frame.Enemies {
		if enemy.Threat == nil || !covers(enemy.Threat, b.at) {
			continue
		}
		b.move(b.wayOut(b.at.Sub(place(enemy.Body)).Angle()))
		if enemy.Pose == "strike" || enemy.Body.Progress > late {
			b.press(&b.input.Dodge, &b.nextDodge, 0.1)
		}
		return true
	}
	return false
}

// wayOut returns the way to the nearest safe spot, trying those nearest an angle first.
func (b *Brain) wayOut(away float64) level.Vec {
	for distance := 0.5; distance < 6; distance += 0.75 {
		for _, eighths := range []float64{0, 1, -1, 2, -2, 3, -3, 4} {
			way := level.Heading(away + eighths*math.Pi/4)
			if to := b.at.Add(way.Scale(distance)); !b.threatened(to) && b.ground.Clear(b.at, to.Add(way.Scale(0.4))) {
				return way
			}
		}
	}
	return level.Heading(away)
}

// pressed reports whether an enemy is fighting within a distance of a point.
func (b *Brain) pressed(at level.Vec, within float64) bool {
	for _, enemy := range b.frame.Enemies {
		if enemy.Roused && place(enemy.Body).Dist(at)-enemy.Radius < within && b.ground.Clear(at, place(enemy.Body)) {
			return true
		}
	}
	return false
}

func (b *Brain) heal() bool {
	if b.frame.Vials == 0 || b.self.HP*2 > b.self.MaxHP {
		return false
	}
	if b.pose != "heal" { // or the press would be remembered, and cost a second vial
		b.press(&b.input.Heal, &b.nextHeal, 0.2)
	}
	return true
}

// revive goes to the nearest fallen teammate, unless an enemy is at the bot's own throat.
func (b *Brain) revive() bool {
	var fallen *scene.Hunter
	for i, hunter := range b.frame.Hunters {
		if hunter.Pose == "down" && !b.shuns(hunter.Seat) && b.steps(place(hunter.Body)) >= 0 &&
			(fallen == nil || b.at.Dist(place(hunter.Body)) < b.at.Dist(place(fallen.Body))) {
			fallen = &b.frame.Hunters[i]
		}
	}
	if fallen == nil || b.pressed(b.at, swingReach) {
		return false
	}
	if b.at.Dist(place(fallen.Body)) > reviveReach {
		b.walk(place(fallen.Body))
		b.holdBack()
		return true
	}
	b.persist(fallen.Seat, 10, 10)
	b.input.Using = true
	return true
}

// holdBack stops short of a blow that is on its way.
func (b *Brain) holdBack() {
	if b.threatened(b.at.Add(level.Vec{X: b.input.MoveX, Y: b.input.MoveY}.Scale(0.4))) {
		b.move(level.Vec{})
	}
}

// quarry tells one enemy from itself with less HP, so that patience runs out only while blows do nothing.
type quarry struct {
	id uint32
	hp int
}

func (b *Brain) fight() bool {
	var foe *scene.Enemy
	nearest := math.Inf(1)
	for i, enemy := range b.frame.Enemies {
		at := place(enemy.Body)
		distance := b.at.Dist(at)
		// A follower wakes nothing that the players have chosen to pass.
		if distance > min(sight, nearest) || b.follow && !enemy.Roused || b.shuns(quarry{enemy.ID, enemy.Body.HP}) {
			continue
		}
		if steps := b.steps(at); steps >= 0 && steps <= sight+3 {
			foe, nearest = &b.frame.Enemies[i], distance
		}
	}
	if foe == nil {
		return false
	}
	b.persist(quarry{foe.ID, foe.Body.HP}, 20, 10)
	at := place(foe.Body)
	if nearest-foe.Radius > swingReach || !b.ground.Clear(b.at, at) {
		b.walk(at)
		b.holdBack()
		return true
	}
	// A hunter faces the way they move, so lean towards the foe.
	b.move(at.Sub(b.at).Unit().Scale(0.35))
	b.press(&b.input.Attack, &b.nextAttack, 0.1+b.rand.Float64()*0.1)
	return true
}
