package ecs

import "reflect"

// Store holds one component, for those of a world's entities that have it.
type Store[T any] struct {
	values []T // by slot
	has    set
	count  int
	world  *World
	layout layout `lockstep:"-"`
}

// store is what a world asks of a Store of any type.
type store interface {
	Remove(Entity)
	clear()
	matches(other store) bool
	copyAll(from store)
	copyAlive(from store)
	shape() layout
	save(dst []byte) []byte
	load(members set, data []byte)
}

// NewStore adds a component to a world. Worlds that are copied or loaded from one
// another must be given the same stores in the same order.
//
// T is made of booleans, integers of a stated size, and arrays and structs of those;
// an empty struct makes a tag. NewStore panics at anything else, since an int, a
// float or a pointer would not be the same on every machine.
func NewStore[T any](w *World) *Store[T] {
	s := &Store[T]{values: make([]T, w.Cap()), has: newSet(w.Cap()), world: w, layout: layoutOf(reflect.TypeFor[T]())}
	w.stores = append(w.stores, s)
	return s
}

// Len counts the entities that have the component.
func (s *Store[T]) Len() int { return s.count }

// Has reports whether e is alive and has the component.
func (s *Store[T]) Has(e Entity) bool { return s.Get(e) != nil }

// Get returns an entity's component, or nil if it has none.
func (s *Store[T]) Get(e Entity) *T {
	// None needs no test of its own: it matches only a free slot.
	slot, entities := uint(e%MaxCapacity), s.world.entities
	if slot < uint(len(entities)) && entities[slot] == e && s.has[slot/64]>>(slot%64)&1 != 0 {
		return &s.values[slot]
	}
	return nil
}

// Set gives an entity the component, or replaces it. It does nothing unless e is alive.
func (s *Store[T]) Set(e Entity, value T) {
	if !s.world.Alive(e) {
		return
	}
	if !s.has.has(e.Index()) {
		s.has.add(e.Index())
		s.count++
	}
	s.values[e.Index()] = value
}

// Remove takes the component from an entity, if it has it.
func (s *Store[T]) Remove(e Entity) {
	if value := s.Get(e); value != nil {
		var zero T
		*value = zero
		s.has.remove(e.Index())
		s.count--
	}
}

func (s *Store[T]) clear() {
	empty(s.has, s.values)
	s.count = 0
}
