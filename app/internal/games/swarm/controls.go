package swarm

import (
	"math"

	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

// controls is one seat's input. aim is in 256ths of a turn.
type controls struct{ keys, aim byte }

const (
	keyLeft byte = 1 << iota
	keyRight
	keyUp
	keyDown
	keyFire
	keyDash
	keyBomb
)

const aimStep = fixed.TwoPi / 256

func keysIf(held bool, keys byte) byte {
	if held {
		return keys
	}
	return 0
}

// headingOf has a length of one, or is zero.
func headingOf(keys byte) vec {
	const diagonal = fixed.One * 707 / 1000
	heading := fixed.V(int(keys>>1&1)-int(keys&1), int(keys>>3&1)-int(keys>>2&1))
	if heading.X != 0 && heading.Y != 0 {
		return heading.Scale(diagonal)
	}
	return heading
}

func angleOf(aim byte) fixed.Num { return fixed.Num(aim) * aimStep }

func aimAlong(v vec) byte { return byte((v.Angle() + fixed.TwoPi + aimStep/2) / aimStep) }

// aimOf may use floats, because its result is an input and not state.
func aimOf(radians float64) byte {
	return byte(int(math.Round(math.Remainder(radians, 2*math.Pi) * 128 / math.Pi)))
}
