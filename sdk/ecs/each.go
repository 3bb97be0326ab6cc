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
	return func(yield func(Entity) bool) {
		before := w.newest
		for i := range w.alive {
			for word := w.alive.passing(i, filters); word != 0; word = w.alive.passing(i, filters) & aboveLowest(word) {
				if e := w.entities[i*64+bits.TrailingZeros64(word)]; !w.madeSince(before, e) && !yield(e) {
					return
				}
			}
		}
	}
}

// Each is like the world's, for the entities that have the component.
func (s *Store[T]) Each(filters ...Filter) iter.Seq2[Entity, *T] {
	// The loop is written out again so that the compiler puts it in line with the caller's body.
	return func(yield func(Entity, *T) bool) {
		w, before := s.world, s.world.newest
		for i := range s.has {
			for word := s.has.passing(i, filters); word != 0; word = s.has.passing(i, filters) & aboveLowest(word) {
				slot := i*64 + bits.TrailingZeros64(word)
				if e := w.entities[slot]; !w.madeSince(before, e) && !yield(e, &s.values[slot]) {
					return
				}
			}
		}
	}
}

// passing is the members in one word of the set that pass every filter.
func (s set) passing(i int, filters []Filter) uint64 {
	word := s[i]
	for _, filter := range filters {
		word &= filter.members[i] ^ filter.invert
	}
	return word
}

func aboveLowest(word uint64) uint64 { return word ^ -word }

// madeSince is right even when the count of generations has started again.
func (w *World) madeSince(generation uint32, e Entity) bool {
	return e.Generation()-generation-1 < w.newest-generation
}
