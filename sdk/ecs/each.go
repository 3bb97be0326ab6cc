package ecs

import (
	"iter"
	"math/bits"
)

// Filter narrows an iteration. It comes from a store of the same world.
type Filter struct {
	members set
	invert  uint64
}

// With passes the entities that have the component.
func (s *Store[T]) With() Filter { return Filter{members: s.has} }

// Without passes the entities that lack the component.
func (s *Store[T]) Without() Filter { return Filter{members: s.has, invert: ^uint64(0)} }

// Each yields the entities that pass every filter, in the order of their slots.
// The loop may change the world: an entity is judged when its turn comes, and one
// that was created during the loop is passed over.
func (w *World) Each(filters ...Filter) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { w.each(w.alive, filters, yield) }
}

// Each is like the world's, for the entities that have the component.
func (s *Store[T]) Each(filters ...Filter) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		s.world.each(s.has, filters, func(e Entity) bool { return yield(e, &s.values[e.Index()]) })
	}
}

func (w *World) each(members set, filters []Filter, yield func(Entity) bool) {
	before := w.newest
	for i := range members {
		for ahead := ^uint64(0); members[i]&ahead != 0; {
			word := members[i] & ahead
			for _, filter := range filters {
				word &= filter.members[i] ^ filter.invert
			}
			if word == 0 {
				break
			}
			ahead = word ^ -word // the bits above the lowest
			e := w.entities[i*64+bits.TrailingZeros64(word)]
			if fresh := e.Generation()-before-1 < w.newest-before; !fresh && !yield(e) {
				return
			}
		}
	}
}
