package fixed

import (
	"math"
	"math/big"
	"testing"
)

// anySize draws from every magnitude and both signs.
func anySize(r *Rand) Num { return Num(r.Uint64()) >> r.IntN(64) }

func TestArithmeticMatchesBigIntegers(t *testing.T) {
	r := NewRand(1)
	edges := []Num{0, 1, -1, One, -One, Half, Max, Min, Max - 1, Min + 1}
	for i := range 5_000 {
		a, b := anySize(&r), anySize(&r)
		if i < len(edges)*len(edges) {
			a, b = edges[i%len(edges)], edges[i/len(edges)]
		}
		x, y, one := big.NewInt(int64(a)), big.NewInt(int64(b)), big.NewInt(int64(One))
		check := func(name string, got Num, want *big.Int) {
			if !want.IsInt64() {
				want = big.NewInt(int64(Max ^ Num(want.Sign()>>1)))
			}
			if int64(got) != want.Int64() {
				t.Fatalf("%s of %d and %d is %d, want %d", name, a, b, got, want)
			}
		}
		product := new(big.Int).Mul(x, y)
		product.And(product.Quo(product, one), new(big.Int).SetUint64(math.MaxUint64))
		check("Mul", a.Mul(b), big.NewInt(int64(product.Uint64())))
		scaled := new(big.Int).Mul(x, one)
		if b != 0 {
			check("Div", a.Div(b), new(big.Int).Quo(scaled, y))
		}
		if a >= 0 {
			check("Sqrt", a.Sqrt(), new(big.Int).Sqrt(scaled))
		}
		squares := new(big.Int).Add(new(big.Int).Mul(x, x), new(big.Int).Mul(y, y))
		v := Vec{a, b}
		check("Len", v.Len(), new(big.Int).Sqrt(squares))
		check("LenSq", v.LenSq(), new(big.Int).Quo(squares, one))
		if length := v.Len(); length < Max && (!v.Within(Vec{}, length+1) || v.Within(Vec{}, length-1)) {
			t.Fatalf("Within disagrees with the length of %v", v)
		}
		if v != (Vec{}) && (v.Unit().Len()-One).Abs() > 3 {
			t.Fatalf("the unit of %v is %v", v, v.Unit())
		}
	}
}

func TestStatedResults(t *testing.T) {
	for i, c := range [][2]Num{
		{One.Div(0), Max}, {(-One).Div(0), Min}, {Num(0).Div(0), 0}, {Min.Div(-One), Max}, {Ratio(-3, 2), -3 * Half},
		{Min.Abs(), Max}, {(-One).Sqrt(), 0}, {Int(144).Sqrt(), Int(12)}, {Num(-1).Mul(Half), 0},
		{Int((-Half).Floor()), -One}, {Int((-Half).Ceil()), 0}, {Int(Half.Round()), One}, {Int((Half - 1).Round()), 0},
		{Int(9).Clamp(0, One), One}, {One.Lerp(Int(3), Half), Int(2)},
		{Sin(0), 0}, {Cos(0), One}, {Sin(HalfPi), One}, {Cos(Pi), -One}, {Sin(Pi), 0}, {Cos(TwoPi), One},
		{Atan2(0, 0), 0}, {Atan2(0, -One), Pi}, {Atan2(-One, 0), -HalfPi},
		{V(3, 4).Len(), Int(5)}, {V(1, 2).Dot(V(3, 4)), Int(11)}, {V(1, 2).Cross(V(3, 4)), Int(-2)}, {V(0, 2).Angle(), HalfPi},
	} {
		if c[0] != c[1] {
			t.Errorf("number %d is %v, want %v", i, c[0], c[1])
		}
	}
	for i, c := range [][2]Vec{
		{V(1, 2).Rotate(HalfPi), V(-2, 1)}, {Polar(Pi, Int(5)), V(-5, 0)}, {Vec{}.Unit(), {}}, {Vec{0, -1}.Unit(), V(0, -1)},
		{V(1, 2).Add(V(3, 4)).Neg(), V(-4, -6)}, {V(0, 2).Lerp(V(4, 4), Half), V(2, 3)},
	} {
		if c[0] != c[1] {
			t.Errorf("vector %d is %v, want %v", i, c[0], c[1])
		}
	}
	for n, want := range map[Num]string{0: "0", -3 * Half: "-1.5", 1: "0.0000000002", Min: "-2147483648", Pi: "3.1415926537"} {
		if n.String() != want {
			t.Errorf("%d is written %s, want %s", n, n, want)
		}
	}
}

func TestTrigonometryIsRightToTheLastBit(t *testing.T) {
	r := NewRand(2)
	near := func(name string, of, got Num, want float64) {
		if math.Abs(got.Float()-want) > 1.0/(1<<32) {
			t.Fatalf("%s at %v is %v, want %v", name, of, got, want)
		}
	}
	for range 10_000 {
		angle := anySize(&r) >> 11 // as many bits as a float holds
		near("Sin", angle, Sin(angle), math.Sin(angle.Float()))
		near("Cos", angle, Cos(angle), math.Cos(angle.Float()))
		y, x := anySize(&r), anySize(&r)
		near("Atan2", y, Atan2(y, x), math.Atan2(y.Float(), x.Float()))
		y, x = r.Range(-One, One), r.Range(-One, One)
		near("Atan2", y, Atan2(y, x), math.Atan2(y.Float(), x.Float()))
	}
}

func TestRandIsEvenAndInRange(t *testing.T) {
	r := NewRand(3)
	var counts [6]int
	for range 60_000 {
		counts[r.IntN(6)]++
		if n, m := r.Num(), r.Range(-One, Half); n < 0 || n >= One || m < -One || m >= Half {
			t.Fatalf("drew %v and %v", n, m)
		}
	}
	for face, count := range counts {
		if count < 9_600 || count > 10_400 {
			t.Errorf("%d came up %d times", face, count)
		}
	}
	if twin := r; twin.Range(Min, Max) != r.Range(Min, Max) || r.IntN(0) != 0 || r.IntN(-1) != 0 || r.Range(One, One) != One {
		t.Error("a copy draws differently, or an empty range is not its start")
	}
}

// Any change to these sums breaks every game's replays.
func TestGoldenValues(t *testing.T) {
	if r := NewRand(0); r.Uint64() != 0xe220a8397b1dcdaf {
		t.Error("the generator is not SplitMix64")
	}
	for _, f := range functions {
		r, sum := NewRand(4), uint64(0)
		for range 10_000 {
			sum = sum*1099511628211 + uint64(f.call(anySize(&r), anySize(&r)))
		}
		if sum != f.sum {
			t.Errorf("%s sums to %#016x, want %#016x", f.name, sum, f.sum)
		}
	}
}

var functions = []struct {
	name string
	sum  uint64
	call func(a, b Num) Num
}{
	{"Mul", 0xe5d551a9d437cc64, Num.Mul},
	{"Div", 0x830733d6b9b9c1db, Num.Div},
	{"Sqrt", 0x0a516dddb4d039de, func(a, _ Num) Num { return a.Abs().Sqrt() }},
	{"Sin", 0x2561fd67e5488911, func(a, _ Num) Num { return Sin(a) }},
	{"Cos", 0xb114adea2412df9b, func(a, _ Num) Num { return Cos(a) }},
	{"Atan2", 0x414f783e8b76a80e, Atan2},
	{"Unit", 0x00f51b52ed72338d, func(a, b Num) Num { return Vec{a, b}.Unit().X }},
	{"Range", 0xbe947ed15b41fca3, func(a, b Num) Num { return (&Rand{uint64(a)}).Range(a, b) }},
}

func BenchmarkFunctions(b *testing.B) {
	r := NewRand(5)
	var values [1024]Num
	for i := range values {
		values[i] = r.Range(Int(-1000), Int(1000))
	}
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.call(values[i%1024], values[(i+1)%1024])
			}
		})
	}
}
