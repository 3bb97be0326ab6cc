package level

import "math"

// Vec is a point or a direction, in tiles, with y downwards.
type Vec struct{ X, Y float64 }

// Centre returns the middle of a tile.
func Centre(x, y int) Vec { return Vec{float64(x) + 0.5, float64(y) + 0.5} }

// Heading returns the unit vector at an angle.
func Heading(angle float64) Vec { return Vec{math.Cos(angle), math.Sin(angle)} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Len returns v's length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Angle returns v's direction in radians.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Unit returns v at length 1, or zero if it is zero.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec{}
}

// Tile returns the tile that v is in.
func (v Vec) Tile() (x, y int) { return int(math.Floor(v.X)), int(math.Floor(v.Y)) }
