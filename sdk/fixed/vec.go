package fixed

import "math/bits"

// Vec is a point or a direction in the plane.
type Vec struct{ X, Y Num }

// V returns the vector of two whole numbers.
func V(x, y int) Vec { return Vec{Int(x), Int(y)} }

// Polar returns the vector with an angle and a length.
func Polar(angle, length Num) Vec { return Vec{Cos(angle), Sin(angle)}.Scale(length) }

// Add returns v plus w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v minus w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns the opposite of v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns v times n.
func (v Vec) Scale(n Num) Vec { return Vec{v.X.Mul(n), v.Y.Mul(n)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) Num { return v.X.Mul(w.X) + v.Y.Mul(w.Y) }

// Cross is positive if w has the greater angle, by less than half a turn.
func (v Vec) Cross(w Vec) Num { return v.X.Mul(w.Y) - v.Y.Mul(w.X) }

// squares is the exact square of the length, with 64 bits after the point.
func (v Vec) squares() (hi, lo uint64) {
	xHi, xLo := bits.Mul64(v.X.size(), v.X.size())
	yHi, yLo := bits.Mul64(v.Y.size(), v.Y.size())
	lo, carry := bits.Add64(xLo, yLo, 0)
	return xHi + yHi + carry, lo
}

// Len returns the length, rounded down.
func (v Vec) Len() Num { return root(v.squares()) }

// LenSq returns the square of the length. It is Max for a length above 46,340.
func (v Vec) LenSq() Num {
	hi, lo := v.squares()
	if hi>>(point-1) != 0 {
		return Max
	}
	return Num(hi<<point | lo>>point)
}

// Within reports whether w is at most a distance from v. It takes no root.
func (v Vec) Within(w Vec, distance Num) bool {
	hi, lo := v.Sub(w).squares()
	mostHi, mostLo := bits.Mul64(uint64(distance), uint64(distance))
	return distance >= 0 && (hi < mostHi || hi == mostHi && lo <= mostLo)
}

// Unit returns v with a length of one. The zero vector stays zero.
func (v Vec) Unit() Vec {
	// A very short vector has too few bits for its length, and a very long one too many.
	if spare := bits.LeadingZeros64(v.X.size()|v.Y.size()) - 2; spare >= 0 {
		v = Vec{v.X << spare, v.Y << spare}
	} else {
		v = Vec{v.X / 4, v.Y / 4}
	}
	length := v.Len()
	return Vec{v.X.Div(length), v.Y.Div(length)}
}

// Angle returns the direction, as Atan2 does.
func (v Vec) Angle() Num { return Atan2(v.Y, v.X) }

// Rotate turns v by an angle, from the X axis towards the Y axis.
func (v Vec) Rotate(angle Num) Vec {
	sin, cos := Sin(angle), Cos(angle)
	return Vec{v.X.Mul(cos) - v.Y.Mul(sin), v.X.Mul(sin) + v.Y.Mul(cos)}
}

// Lerp returns the point that is the share t of the way from v to w.
func (v Vec) Lerp(w Vec, t Num) Vec { return Vec{v.X.Lerp(w.X, t), v.Y.Lerp(w.Y, t)} }
