package dump

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
	"github.com/lamplight-coop/lamplight/sdk/lockstep/internal/inspect"
)

var update = flag.Bool("update", false, "write the fixture of a new format")

type ship struct {
	alive bool
	place fixed.Vec
}

type game struct {
	name    string
	world   *ecs.World
	health  *ecs.Store[int16]
	ships   []ship
	scores  map[string]int
	cells   map[fixed.Vec]struct{}
	boss    any
	self    *game
	loop    []any
	scratch int `lockstep:"-"`
}

func newGame() *game {
	g := &game{
		name: "two\nlines\t", world: ecs.NewWorld(4), ships: []ship{{}, {true, fixed.Vec{X: -fixed.Half}}},
		scores: map[string]int{"b": 2, "a": 1, "c": 0}, cells: map[fixed.Vec]struct{}{fixed.V(1, 2): {}, fixed.V(0, 3): {}},
		boss: &ship{alive: true}, loop: make([]any, 1),
	}
	g.health, g.self, g.loop[0] = ecs.NewStore[int16](g.world), g, g.loop
	g.health.Set(g.world.Create(), 9)
	return g
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFixture(t *testing.T) {
	const path = "testdata/format1.dump"
	var out bytes.Buffer
	must(t, NewWriter(&out).Write(3, newGame()))
	if *update {
		must(t, os.WriteFile(path, out.Bytes(), 0o600))
	}
	stored, err := os.ReadFile(path)
	must(t, err)
	if d, err := Diff(bytes.NewReader(stored), &out); d != nil || err != nil {
		t.Errorf("this build writes another dump: %v, %v", d, err)
	}
}

func TestDiffNamesTheFirstTickAndField(t *testing.T) {
	for want, change := range map[Difference]func(*game){
		{4, "state.ships[1].place.X", "-0.5", "2"}:       func(g *game) { g.ships[1].place.X = fixed.Int(2) },
		{4, "state.ships[0].place.Y", "zero", "1"}:       func(g *game) { g.ships[0].place.Y = fixed.One },
		{4, "state.ships[1].alive", "true", "zero"}:      func(g *game) { g.ships[1].alive = false },
		{4, "state.ships.(len)", "2", "3"}:               func(g *game) { g.ships = append(g.ships, ship{}) },
		{4, `state.scores["b"]`, "2", "5"}:               func(g *game) { g.scores["b"] = 5 },
		{4, "state.health.values[0]", "9", "8"}:          func(g *game) { *g.health.Get(1 << 32) = 8 },
		{4, "state.boss.(type)", "*dump.ship", "string"}: func(g *game) { g.boss = "" },
		{4, "state.self", "same as state", "zero"}:       func(g *game) { g.self = nil },
		{}: func(g *game) { g.scratch++ },
	} {
		var streams [2]bytes.Buffer
		folders := [2]Folder{Folder(filepath.Join(t.TempDir(), "a")), Folder(filepath.Join(t.TempDir(), "b"))}
		games := [2]*game{newGame(), newGame()}
		for side, g := range games {
			for tick := 2 * side; tick < 6+side; tick++ { // the second joins late
				if side == 1 && tick == 4 {
					change(g)
				}
				must(t, NewWriter(&streams[side]).Write(tick, g))
				must(t, folders[side].Write(tick, g))
			}
		}
		check := func(got *Difference, err error) {
			if got == nil {
				got = &Difference{}
			}
			if *got != want || err != nil {
				t.Errorf("got %v, %v; want %v", got, err, &want)
			}
		}
		check(Diff(&streams[0], &streams[1]))
		check(DiffFolders(folders[0], folders[1]))
		if (inspect.Sum(games[0]) == inspect.Sum(games[1])) != (want == Difference{}) {
			t.Errorf("the quick sum disagrees about %v", &want)
		}
	}
}

func TestALongListHasShortPaths(t *testing.T) {
	type node struct{ next *node }
	var head *node
	for range 2000 {
		head = &node{head}
	}
	var out bytes.Buffer
	if must(t, NewWriter(&out).Write(0, head)); out.Len() > 2000*250 {
		t.Errorf("the dump has %d bytes", out.Len())
	}
}

const small = "lamplight dump 1 tick 1\nstate.x\t1\nend\n"

func TestBadDumpsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"hello":                          "does not begin a tick",
		"lamplight dump 2 tick 1\nend":   "format 2",
		"lamplight dump 1 tick 1\nx\t1":  "cut short",
		"lamplight dump 1 tick 1\nx\n":   "damaged",
		"lamplight dump 1 tick 2\nend\n": "no tick in common",
		"":                               "no tick in common",
		small + small:                    "tick 1 follows tick 1",
	} {
		if _, err := Diff(strings.NewReader(text), strings.NewReader(small)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	empty := Folder(t.TempDir())
	if _, err := DiffFolders(empty, empty); !errors.Is(err, ErrNoCommonTick) {
		t.Errorf("empty folders give %v", err)
	}
	if _, err := DiffFolders(empty, empty+"-missing"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing folder gives %v", err)
	}
}

func FuzzDiff(f *testing.F) {
	f.Add(small, "lamplight dump 1 tick 1\nstate.\x1b\t2\nend\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		if d, _ := Diff(strings.NewReader(a), strings.NewReader(a)); d != nil {
			t.Fatalf("a dump differs from itself: %v", d)
		}
		if d, _ := Diff(strings.NewReader(a), strings.NewReader(b)); d != nil && strings.ContainsAny(d.String(), "\x1b\r\n") {
			t.Fatalf("%q has a control character", d)
		}
	})
}
