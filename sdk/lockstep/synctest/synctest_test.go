package synctest_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
	"github.com/lamplight-coop/lamplight/sdk/lockstep/synctest"
)

// road has rocks that drift past a camera, and at most one flaw.
type road struct {
	world   *ecs.World
	rocks   *ecs.Store[int32]
	random  fixed.Rand
	score   uint32
	lanes   []uint32
	tick    int
	push    byte
	flaw    string    `lockstep:"-"`
	began   time.Time `lockstep:"-"`
	data    []byte    `lockstep:"-"`
	carried uint32    `lockstep:"-"`
}

const (
	sight  = 100
	margin = 6 // a rock moves by one in a tick
	onset  = 20
)

var (
	counter     uint32
	sharedLanes = make([]uint32, 2)
)

func (g *road) Initialize(setup lockstep.Setup) {
	g.world, g.random, g.lanes, g.began = ecs.NewWorld(200), fixed.NewRand(setup.Seed), make([]uint32, 2), time.Now()
	g.rocks = ecs.NewStore[int32](g.world)
	for at := range int32(200) {
		g.rocks.Set(g.world.Create(), at*2)
	}
	switch g.flaw {
	case "seeded by the clock":
		g.random = fixed.NewRand(uint64(time.Now().UnixNano()))
	case "global slice":
		g.lanes = sharedLanes
	}
}

func (g *road) SetInput(in lockstep.Inputs) {
	g.tick, g.push, g.data = in.Tick, in.Of(0)[0]+in.Of(1)[1], in.Data
	if g.flaw == "changes inputs" {
		in.Data[0]++
	}
}

func (g *road) FastForward() {
	for _, at := range g.rocks.Each() {
		*at--
	}
	g.lanes[1] += uint32(g.push) + 1
	if g.flaw == "loose prediction" {
		g.score += rand.Uint32N(2)
	}
}

func (g *road) Update() {
	score := g.score
	g.FastForward()
	g.score = score + uint32(g.random.IntN(9)) + 1
	if g.tick < onset {
		return
	}
	switch g.flaw {
	case "map":
		numbers := map[uint32]bool{}
		for n := range uint32(1000) {
			numbers[n] = true
		}
		for n := range numbers {
			g.score = g.score*31 + n
		}
	case "global":
		counter++
		g.score += counter
	case "unseeded":
		g.score += rand.Uint32()
	case "timeout":
		if time.Since(g.began) > time.Minute {
			g.score++
		}
	case "keeps inputs":
		g.score += uint32(g.data[0])
	case "state with the tag":
		g.score += g.carried
		g.carried++
	case "panic":
		panic("flat tyre")
	}
}

func (g *road) Copy(from *road, _ uint64) {
	switch g.flaw {
	case "partial", "loose prediction":
		g.world.CopyWhere(from.world, func(e ecs.Entity) bool { return *from.rocks.Get(e) < sight+margin })
	case "no margin":
		g.world.CopyWhere(from.world, func(e ecs.Entity) bool { return *from.rocks.Get(e) < sight })
	default:
		g.world.Copy(from.world)
	}
	g.random = from.random
	if copy(g.lanes, from.lanes); g.flaw == "shares" {
		g.lanes = from.lanes
	}
	if g.flaw != "copy forgets" {
		g.score = from.score
	}
}

func (g *road) saved() []any {
	if g.flaw == "save forgets" {
		return []any{&g.score, g.lanes}
	}
	return []any{&g.score, g.lanes, &g.random}
}

func (g *road) Save(dst []byte) []byte {
	if g.flaw == "save overwrites" {
		dst = nil
	}
	return g.world.Save(dst, g.saved()...)
}

func (g *road) Load(data []byte) error {
	switch g.flaw {
	case "load refuses":
		return errors.New("no")
	case "load trusts":
		_ = data[4]
	}
	return g.world.Load(data, g.saved()...)
}

type view struct {
	score uint32
	rocks []int32
}

func see(g *road, _ uint64) any {
	v := view{score: g.score}
	for _, at := range g.rocks.Each() {
		if *at < sight {
			v.rocks = append(v.rocks, *at)
		}
	}
	return v
}

func config(flaw string, withView bool) synctest.Config[*road] {
	c := synctest.Config[*road]{New: func() *road { return &road{flaw: flaw} }, Ticks: 40}
	if withView {
		c.View = see
	}
	return c
}

func TestSoundGamesPass(t *testing.T) {
	synctest.Run(t, config("", false))
	synctest.Run(t, config("partial", true))
	synctest.Run(t, config("loose prediction", true))
	synctest.Run(t, synctest.Config[*tally]{New: func() *tally { return &tally{} }, Setup: lockstep.Setup{Seats: 64}, Ticks: 20})
}

func TestEachFlawIsNamed(t *testing.T) {
	for _, c := range []struct {
		flaw  string
		view  bool
		cause synctest.Cause
		tick  int
		field string
	}{
		{"map", false, synctest.Unrepeatable, onset, "state.score"},
		{"global", false, synctest.Unrepeatable, onset, "state.score"},
		{"global slice", false, synctest.Unrepeatable, 0, "state.lanes[1]"},
		{"unseeded", false, synctest.Unrepeatable, onset, "state.score"},
		{"timeout", false, synctest.WallClock, onset, "state.score"},
		{"seeded by the clock", false, synctest.WallClock, -1, "state.random.State"},
		{"keeps inputs", false, synctest.MisusedInputs, onset, "state.score"},
		{"changes inputs", false, synctest.MisusedInputs, 0, ""},
		{"shares", false, synctest.SharedMemory, 0, "state.lanes[1]"},
		{"shares", true, synctest.SharedMemory, 0, "state.lanes[1]"},
		{"copy forgets", false, synctest.IncompleteCopy, 1, "state.score"},
		{"copy forgets", true, synctest.IncompleteCopy, 1, "state.score"},
		{"partial", false, synctest.IncompleteCopy, 0, "state.world.entities[53]"},
		{"no margin", true, synctest.IncompleteCopy, 0, "state.rocks.(len)"},
		{"save forgets", false, synctest.IncompleteSave, 1, "state.random.State"},
		{"state with the tag", false, synctest.IncompleteSave, onset + 1, "state.score"},
		{"load refuses", false, synctest.IncompleteSave, 0, ""},
		{"save overwrites", false, synctest.UnstableSave, 0, ""},
		{"load trusts", false, synctest.Panicked, 39, ""},
		{"panic", false, synctest.Panicked, onset, ""},
	} {
		t.Run(c.flaw, func(t *testing.T) {
			var got *synctest.FaultError
			if err := synctest.Check(t, config(c.flaw, c.view)); !errors.As(err, &got) || got.Cause != c.cause || got.Tick != c.tick || got.Field != c.field {
				t.Errorf("got %v\nwant tick %d, %s: %s", err, c.tick, c.field, c.cause)
			}
		})
	}
}

// tally has only the three required methods.
type tally struct {
	sums map[int]int
	last int
}

func (g *tally) Initialize(lockstep.Setup)   { g.sums = map[int]int{} }
func (g *tally) SetInput(in lockstep.Inputs) { g.last = int(in.Of(0)[0]) }
func (g *tally) Update()                     { g.sums[g.last]++ }

type saveOnly struct{ tally }

func (*saveOnly) Save(dst []byte) []byte { return dst }

func TestScriptedInputAndItsMessage(t *testing.T) {
	c := config("copy forgets", false)
	calls := 0
	c.Input = func(_, _ int, input []byte) { calls, input[0] = calls+1, 1 }
	want := "synctest: tick 1, state.score: zero in place of 8\nCopy leaves something out"
	if err := synctest.Check(t, c); err == nil || !strings.HasPrefix(err.Error(), want) || calls != 2*(40+6) {
		t.Errorf("got %v after %d inputs", err, calls)
	}
}

func TestMistakesInTheConfig(t *testing.T) {
	newGame := func() *saveOnly { return &saveOnly{} }
	for want, c := range map[string]synctest.Config[*saveOnly]{
		"New is required":     {},
		"negative":            {New: newGame, Ticks: -1},
		"not 65":              {New: newGame, Setup: lockstep.Setup{Seats: 65}},
		"only one of the two": {New: newGame, Ticks: 2},
	} {
		if err := synctest.Check(t, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
