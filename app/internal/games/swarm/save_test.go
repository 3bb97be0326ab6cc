package swarm

import (
	"bytes"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

func TestALoadedGameGoesOnTheSame(t *testing.T) {
	first, second := newTable(4, 7, 500), newTable(4, 8, 0)
	first.play(5 * tickRate)
	if err := second.Load(first.Save(nil)); err != nil {
		t.Fatal(err)
	}
	for second.in = first.in; first.tick < 10*tickRate; second.run(1) {
		first.play(1)
	}
	if a, b := first.Tally(), second.Tally(); a != b || a.Kills == 0 {
		t.Errorf("%+v became %+v", a, b)
	}
}

func TestAnImpossibleStateIsRefusedWithItsCause(t *testing.T) {
	for want, spoil := range map[string]func(*Game){
		"impossible numbers": func(g *Game) { g.wave = -1 },
		"ship 0":             func(g *Game) { g.ships[0].Power = 200 },
		"ship 9":             func(g *Game) { g.ships[9].HP = 1 },
		"no known kind":      func(g *Game) { g.world.Create() },
		"off the field":      func(g *Game) { g.bodies.Get(g.spawn(mote, vec{}, vec{}, 0)).At.X = fixed.Min },
		"names a seat":       func(g *Game) { g.spawn(shot, vec{}, vec{}, nobody) },
		"too much health":    func(g *Game) { g.traits.Get(g.spawn(mote, vec{}, vec{}, 0)).HP++ },
	} {
		bad, good := bare(1), bare(2)
		spoil(bad.Game)
		before := good.Save(nil)
		if err := good.Load(bad.Save(nil)); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, good.Save(nil)) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	seed := newTable(2, 1, 20)
	f.Add(seed.Save(nil))
	seed.play(firstRest + tickRate)
	f.Add(seed.Save(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		g := &table{Game: New(), in: seed.in}
		if g.Load(data) != nil {
			return
		}
		if !bytes.Equal(g.Save(nil), data) {
			t.Fatal("it saves as something else")
		}
		g.play(2 * lookEvery)
		predict(New(), g)
		g.draw(nil, g.lookout(), 0)
		g.chart()
	})
}
