package fixed

import "math/bits"

// Rand is the SplitMix64 generator. Its whole state is the one field, so it is
// copied by assignment and saved like any number. It is not for secrets.
type Rand struct{ State uint64 }

// NewRand returns a generator. Every seed is a good one.
func NewRand(seed uint64) Rand { return Rand{seed} }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.State += 0x9e3779b97f4a7c15
	mixed := (r.State ^ r.State>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return mixed ^ mixed>>31
}

// below has no bias: it draws again in the few cases that would add one.
func (r *Rand) below(n uint64) uint64 {
	for {
		if hi, lo := bits.Mul64(r.Uint64(), n); lo >= n || lo >= -n%n {
			return hi
		}
	}
}

// IntN returns a whole number from 0 to below n, or 0 if there is none.
func (r *Rand) IntN(n int) int { return int(r.Range(0, Num(n))) }

// Num returns a number from 0 to below One.
func (r *Rand) Num() Num { return Num(r.Uint64() >> point) }

// Range returns a number from low to below high, or low if there is none.
func (r *Rand) Range(low, high Num) Num {
	if high <= low {
		return low
	}
	return low + Num(r.below(uint64(high-low)))
}
