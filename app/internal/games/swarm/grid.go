package swarm

import (
	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

const (
	cellSize              = 128
	gridColumns, gridRows = fieldWidth/cellSize + 1, fieldHeight/cellSize + 1
)

// grid finds the things near a place. Update builds it for collisions, and Copy
// then gets the screen's things from it without looking at the others.
type grid struct {
	// fresh says that nothing has moved since it was built.
	fresh bool
	// A cell is a chain of links, counted from 1. Those of the dead stay in it.
	heads []int32
	links []link
}

type link struct {
	entity ecs.Entity
	next   int32
}

func cellOf(at vec) (column, row int) {
	at = onField(at)
	return at.X.Floor() / cellSize, at.Y.Floor() / cellSize
}

func (g *grid) add(e ecs.Entity, at vec) {
	column, row := cellOf(at)
	head := &g.heads[row*gridColumns+column]
	g.links = append(g.links, link{entity: e, next: *head})
	*head = int32(len(g.links))
}

func (g *Game) index() {
	if g.grid.heads == nil {
		g.grid.heads = make([]int32, gridColumns*gridRows)
	}
	clear(g.grid.heads)
	g.grid.links, g.grid.fresh = g.grid.links[:0], true
	for e, b := range g.bodies.Each() {
		g.grid.add(e, b.At)
	}
}

// near visits the things whose middle is in a box, until visit returns false.
func (g *Game) near(middle, half vec, visit func(ecs.Entity, *body) bool) {
	if !g.grid.fresh {
		for e, b := range g.bodies.Each() {
			if inBox(b.At, middle, half) && !visit(e, b) {
				return
			}
		}
		return
	}
	left, top := cellOf(middle.Sub(half))
	right, bottom := cellOf(middle.Add(half))
	for row := top; row <= bottom; row++ {
		for _, at := range g.grid.heads[row*gridColumns+left : row*gridColumns+right+1] {
			for ; at != 0; at = g.grid.links[at-1].next {
				e := g.grid.links[at-1].entity
				if b := g.bodies.Get(e); b != nil && inBox(b.At, middle, half) && !visit(e, b) {
					return
				}
			}
		}
	}
}

// touching visits the things that overlap a circle, until visit returns false.
func (g *Game) touching(at vec, radius fixed.Num, visit func(ecs.Entity, *body, *trait) bool) {
	g.near(at, vec{X: radius + widest, Y: radius + widest}, func(e ecs.Entity, b *body) bool {
		t := g.traits.Get(e)
		return !b.At.Within(at, radius+kinds[t.Kind].radius) || visit(e, b, t)
	})
}
