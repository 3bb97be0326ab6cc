package fixed

import "math/bits"

// Angles are in radians.
const (
	Pi     Num = 13493037705
	TwoPi  Num = 26986075409
	HalfPi Num = 6746518852
)

// The series below work on fractions of 64 bits.
const (
	whole        = 1 << 64
	eighthTurn   = 0xc90fdaa22168c235 // π/4
	turnsInOne   = 0x28be60db9391054a // 1/2π
	tanSixteenth = 0x6a09e667f3bcc909 // tan(π/8)
)

func times(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}

func nearest(fraction uint64) Num { return Num((fraction>>(point-1) + 1) >> 1) }

// Sin returns the sine, to within 2⁻³².
func Sin(angle Num) Num {
	sign := angle >> 63
	return sine(turns(angle)) ^ sign - sign
}

// Cos returns the cosine, to within 2⁻³².
func Cos(angle Num) Num { return sine(turns(angle) + whole/4) }

// turns is the size of an angle as a fraction of a turn, without the whole turns.
func turns(angle Num) uint64 {
	hi, lo := bits.Mul64(angle.size(), turnsInOne)
	return hi<<point | lo>>point
}

// sine folds a turn into its first eighth, where Taylor's series are short.
func sine(turn uint64) Num {
	octant, part := turn>>61, turn<<3
	if octant&1 != 0 {
		part = ^part
	}
	x := times(part, eighthTurn)
	xx := times(x, x)
	var result Num
	if (octant+1)&2 == 0 {
		sum := whole/362880 - times(xx, whole/39916800)
		sum = whole/5040 - times(xx, sum)
		sum = whole/120 - times(xx, sum)
		sum = whole/6 - times(xx, sum)
		result = nearest(x - times(times(x, xx), sum))
	} else {
		sum := whole/3628800 - times(xx, whole/479001600)
		sum = whole/40320 - times(xx, sum)
		sum = whole/720 - times(xx, sum)
		sum = whole/24 - times(xx, sum)
		sum = whole/2 - times(xx, sum)
		result = One - nearest(times(xx, sum))
	}
	if octant >= 4 {
		return -result
	}
	return result
}

// Atan2 returns the angle of the point (x, y), from -Pi to Pi and to within 2⁻³².
// That of the origin is 0.
func Atan2(y, x Num) Num {
	const eighth = eighthTurn >> 2 // two bits go before the point, to hold π
	small, large := min(x.size(), y.size()), max(x.size(), y.size())
	var angle uint64
	switch {
	case large == 0:
		return 0
	case small == large:
		angle = eighth
	case small <= times(large, tanSixteenth):
		angle = arctangent(small, large) >> 2
	default:
		angle = eighth - arctangent(large-small, large+small)>>2
	}
	if y.size() > x.size() {
		angle = 2*eighth - angle
	}
	if x < 0 {
		angle = 4*eighth - angle
	}
	sign := y >> 63
	return Num((angle>>(point-3)+1)>>1) ^ sign - sign
}

// arctangent sums Gregory's series for a/b, which is at most tan(π/8).
func arctangent(a, b uint64) uint64 {
	x, _ := bits.Div64(a, 0, b)
	xx := times(x, x)
	var sum uint64
	for _, term := range [...]uint64{
		whole / 23, whole / 21, whole / 19, whole / 17, whole / 15, whole / 13, whole / 11, whole / 9, whole / 7, whole / 5, whole / 3,
	} {
		sum = term - times(xx, sum)
	}
	return x - times(times(x, xx), sum)
}
