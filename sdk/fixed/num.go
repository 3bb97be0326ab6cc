// Package fixed is arithmetic that gives the same bits on every machine: numbers,
// vectors, roots, angles and a seeded generator. It uses integers alone, keeps no
// state, and no argument makes it panic.
package fixed

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Num is a number with 32 bits before the point and 32 after. Add, subtract and
// compare with Go's operators, which also scale by a whole number: 3*One/2 is
// one and a half. Use Mul and Div between two Nums.
//
// Sums and products wrap around, as Go's integers do. Quotients and lengths stop
// at Min and Max.
type Num int64

// Some numbers.
const (
	One  Num = 1 << point
	Half Num = One / 2
	Max  Num = math.MaxInt64
	Min  Num = math.MinInt64
)

const point = 32

// Int returns a whole number.
func Int(n int) Num { return Num(n) << point }

// Ratio returns a/b, as Div does.
func Ratio(a, b int) Num { return Num(a).Div(Num(b)) }

// Mul returns n times m, rounded towards zero so that left and right behave alike.
func (n Num) Mul(m Num) Num {
	hi, lo := bits.Mul64(n.size(), m.size())
	sign := (n ^ m) >> 63
	return Num(hi<<point|lo>>point) ^ sign - sign
}

// Div returns n over m, rounded towards zero. Division by zero gives Max, Min or 0,
// by the sign of n.
func (n Num) Div(m Num) Num {
	if n == 0 {
		return 0
	}
	sign := (n ^ m) >> 63
	if a, b := n.size(), m.size(); a>>(point-1) < b {
		quotient, _ := bits.Div64(a>>point, a<<point, b)
		return Num(quotient) ^ sign - sign
	}
	return Max ^ sign
}

// size is the magnitude, which is right for Min too.
func (n Num) size() uint64 { return uint64(n ^ n>>63 - n>>63) }

// Abs returns n without its sign. That of Min is Max.
func (n Num) Abs() Num { return Num(min(n.size(), uint64(Max))) }

// Clamp returns the nearest number from low to high.
func (n Num) Clamp(low, high Num) Num { return min(max(n, low), high) }

// Lerp returns the number that is the share t of the way from n to m.
func (n Num) Lerp(m, t Num) Num { return n + (m - n).Mul(t) }

// Floor returns the greatest whole number that is not above n.
func (n Num) Floor() int { return int(n >> point) }

// Ceil returns the least whole number that is not below n. Like a sum, it wraps.
func (n Num) Ceil() int { return (n + (One - 1)).Floor() }

// Round returns the nearest whole number; a half goes up. Like a sum, it wraps.
func (n Num) Round() int { return (n + Half).Floor() }

// Sqrt returns the square root, rounded down. That of a negative number is 0.
func (n Num) Sqrt() Num {
	if n <= 0 {
		return 0
	}
	return root(uint64(n)>>point, uint64(n)<<point)
}

// root is the square root of a 128-bit integer, by Newton's method from above.
func root(hi, lo uint64) Num {
	length := bits.Len64(lo)
	switch {
	case hi >= 1<<62:
		return Max
	case hi != 0:
		length = 64 + bits.Len64(hi)
	case lo == 0:
		return 0
	}
	// The first step, from a power of two, needs no division.
	half := uint(length+1) / 2
	guess := 1<<(half-1) + (hi<<(64-half)|lo>>half)/2
	for {
		quotient, _ := bits.Div64(hi, lo, guess)
		if quotient >= guess {
			return Num(guess)
		}
		guess = quotient + (guess-quotient)/2
	}
}

// Float is for drawing. Nothing made from it may go back into a game's state.
func (n Num) Float() float64 { return float64(n) / float64(One) }

// String gives up to ten decimals, which tell any two numbers apart.
func (n Num) String() string {
	const scale = 10_000_000_000
	text := strconv.FormatUint(n.size()>>point, 10)
	if decimals, _ := bits.Mul64(n.size()<<point, scale); decimals != 0 {
		text += "." + strings.TrimRight(strconv.FormatUint(scale+decimals, 10)[1:], "0")
	}
	if n < 0 {
		return "-" + text
	}
	return text
}
