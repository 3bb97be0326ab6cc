package ecs

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

// mind has padding, which differs between 32-bit and 64-bit machines.
type mind struct {
	awake  bool
	target Entity
	moods  [2]int16
	health int32
}

type game struct {
	*World
	places *Store[fixed.Vec]
	minds  *Store[mind]
	tags   *Store[struct{}]
	random fixed.Rand
	scores []uint16
}

func newGame(capacity int) *game {
	w := NewWorld(capacity)
	return &game{World: w, places: NewStore[fixed.Vec](w), minds: NewStore[mind](w), tags: NewStore[struct{}](w), scores: make([]uint16, 3)}
}

func (g *game) save() []byte           { return g.Save(nil, &g.random, g.scores) }
func (g *game) load(data []byte) error { return g.Load(data, &g.random, g.scores) }

// churn creates entities, and destroys about a third as many.
func (g *game) churn(steps int) *game {
	for range steps {
		e := g.Create()
		g.places.Set(e, fixed.V(g.random.IntN(100), g.random.IntN(100)))
		if g.random.IntN(2) == 0 {
			g.minds.Set(e, mind{true, e, [2]int16{-1, 2}, int32(g.random.IntN(9))})
		}
		if g.random.IntN(3) == 0 {
			g.tags.Set(e, struct{}{})
			g.Destroy(g.entities[g.random.IntN(g.Cap())])
		}
		g.scores[g.random.IntN(3)]++
	}
	return g
}

func TestAgainstMaps(t *testing.T) {
	g, r := newGame(70), fixed.NewRand(1)
	ever := []Entity{None, 1<<32 | 5000, 1<<32 | 1<<30}
	alive, places, tags := map[Entity]bool{}, map[Entity]fixed.Vec{}, map[Entity]bool{}
	for step := range 3000 {
		switch e := ever[r.IntN(len(ever))]; r.IntN(6) {
		case 0:
			e = g.Create()
			if (e == None) != (len(alive) == 70) || e != None && slices.Contains(ever, e) {
				t.Fatalf("created %v among %d", e, len(alive))
			}
			if e != None {
				ever, alive[e] = append(ever, e), true
			}
		case 1:
			g.Destroy(e)
			delete(alive, e)
			delete(places, e)
			delete(tags, e)
		case 2, 3:
			if g.places.Set(e, fixed.V(step, 0)); alive[e] {
				places[e] = fixed.V(step, 0)
			}
		case 4:
			if g.tags.Set(e, struct{}{}); alive[e] {
				tags[e] = true
			}
		case 5:
			g.places.Remove(e)
			delete(places, e)
		}
		want := slices.SortedFunc(maps.Keys(places), func(a, b Entity) int { return a.Index() - b.Index() })
		want = slices.DeleteFunc(want, func(e Entity) bool { return tags[e] })
		if got := slices.Collect(g.Each(g.places.With(), g.tags.Without())); !slices.Equal(got, want) {
			t.Fatalf("step %d yields %v, want %v", step, got, want)
		}
		for e, place := range g.places.Each() {
			if *place != places[e] || g.places.Get(e) != place {
				t.Fatalf("step %d: %v is at %v", step, e, *place)
			}
		}
		if e := ever[r.IntN(len(ever))]; g.Alive(e) != alive[e] || g.tags.Has(e) != tags[e] || g.Len() != len(alive) || g.places.Len() != len(places) {
			t.Fatalf("step %d: wrong about %v, or about a count", step, e)
		}
	}
}

func TestALoopMayChangeTheWorld(t *testing.T) {
	for _, newest := range []uint32{0, 1<<32 - 5} {
		g := newGame(10)
		g.newest = newest
		all := []Entity{g.Create(), g.Create(), g.Create(), g.Create()}
		var seen []Entity
		for e := range g.Each(g.tags.Without()) {
			seen = append(seen, e)
			g.Destroy(all[1])
			g.tags.Set(all[2], struct{}{})
			if !g.Alive(g.Create()) {
				t.Fatal("a new entity is not alive")
			}
		}
		if !slices.Equal(seen, []Entity{all[0], all[3]}) {
			t.Errorf("visited %v of %v", seen, all)
		}
	}
}

func TestCopies(t *testing.T) {
	from, to := newGame(300).churn(150), newGame(300).churn(400)
	near := func(e Entity) bool { return from.places.Get(e).X < fixed.Int(20) }
	list := slices.DeleteFunc(slices.Collect(from.Each()), func(e Entity) bool { return !near(e) })
	pruned := newGame(300)
	pruned.Copy(from.World)
	for e := range pruned.Each() {
		if !near(e) {
			pruned.Destroy(e)
		}
	}
	list = append(list, list[0], None, 77<<32|299)
	for name, c := range map[string]struct {
		copy func()
		want *game
	}{
		"Copy":      {func() { to.Copy(from.World) }, from},
		"CopyWhere": {func() { to.CopyWhere(from.World, near) }, pruned},
		"filtered":  {func() { to.CopyWhere(from.World, near, from.places.With()) }, pruned},
		"CopyOnly":  {func() { to.CopyOnly(from.World, list) }, pruned},
	} {
		to.churn(400)
		if allocations := testing.AllocsPerRun(3, c.copy); allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
		if !bytes.Equal(to.Save(nil), c.want.Save(nil)) || !slices.Equal(to.minds.values, c.want.minds.values) ||
			!slices.Equal(to.entities, c.want.entities) || to.Len() != c.want.Len() || to.minds.Len() != c.want.minds.Len() {
			t.Errorf("%s gives another world", name)
		}
		next := newGame(300)
		next.Copy(from.World)
		if got, want := to.Create(), next.Create(); got != want {
			t.Errorf("after %s the next entity is %v, and the master's is %v", name, got, want)
		}
	}
}

func TestIterationDoesNotAllocate(t *testing.T) {
	g := newGame(100).churn(100)
	if allocations := testing.AllocsPerRun(3, func() {
		for _, place := range g.places.Each(g.minds.With(), g.tags.Without()) {
			place.X++
		}
	}); allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

func TestMisuseIsNamed(t *testing.T) {
	w := NewWorld(1)
	for want, misuse := range map[string]func(){
		"not 0":         func() { NewWorld(0) },
		"type int;":     func() { NewStore[struct{ n int }](w) },
		"type float32;": func() { NewStore[[2]float32](w) },
		"type []uint8;": func() { NewStore[[]byte](w) },
		"same stores":   func() { w.Copy(newGame(1).World) },
		"two worlds":    func() { w.CopyOnly(w, nil) },
		"this uint8":    func() { w.Save(nil, uint8(1)) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q, want %q in it", got, want)
				}
			}()
			misuse()
		}()
	}
}

func BenchmarkWorld(b *testing.B) {
	from, to := newGame(10_000).churn(15_000), newGame(10_000)
	near := func(e Entity) bool { return from.places.Get(e).X == 0 }
	list := slices.DeleteFunc(slices.Collect(from.Each()), func(e Entity) bool { return !near(e) })
	var saved []byte
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"Each", func() {
			for _, place := range from.places.Each() {
				place.Y++
			}
		}},
		{"Copy", func() { to.Copy(from.World) }},
		{"CopyWhere", func() { to.CopyWhere(from.World, near) }},
		{"CopyOnly", func() { to.CopyOnly(from.World, list) }},
		{"Save", func() { saved = from.Save(saved[:0]) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
	}
}
