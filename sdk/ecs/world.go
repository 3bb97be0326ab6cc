// Package ecs keeps a game's objects as entities with components, in flat storage
// that is iterated in a fixed order, copied without allocation and saved portably.
//
//	g.world = ecs.NewWorld(10_000)
//	g.places, g.speeds = ecs.NewStore[fixed.Vec](g.world), ecs.NewStore[fixed.Vec](g.world)
//
//	for e, place := range g.places.Each(g.speeds.With()) {
//		*place = place.Add(*g.speeds.Get(e))
//	}
//
// A world has a fixed capacity and never moves its components, so a pointer to one
// is good for as long as its entity has it. A world is for one goroutine.
package ecs

import (
	"fmt"
	"math/bits"
)

// MaxCapacity is the most entities that a world can hold.
const MaxCapacity = 1 << 24

// Entity names an object. It is a plain value, which a component may hold. Once the
// object is destroyed it names nothing, even when its slot is used again.
type Entity uint64

// None is the zero Entity, which is never alive.
const None Entity = 0

func entity(slot int, generation uint32) Entity { return Entity(generation)<<32 | Entity(slot) }

// Index is the entity's slot, which is below the world's capacity.
func (e Entity) Index() int { return int(e % MaxCapacity) }

// Generation tells the entities of one slot apart. A world counts them up from 1
// across all its slots, so an entity made in a partial copy cannot be taken for one
// that was left out. The count starts again after 2³²-1.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

// String gives the slot and the generation.
func (e Entity) String() string { return fmt.Sprintf("%d#%d", uint32(e), e.Generation()) }

// World is a set of entities, and the stores of their components.
type World struct {
	entities []Entity // by slot; None where it is free
	alive    set
	count    int
	newest   uint32 // generation
	stores   []store
	// reserved is the slots of entities that a partial copy left out. Create avoids
	// them, so that a prediction tends to name new entities as the master will.
	reserved set `lockstep:"-"`
	// No word of alive before this one has a free slot.
	firstFree int `lockstep:"-"`
}

// NewWorld returns a world with room for so many entities. It panics unless that
// is from 1 to MaxCapacity.
func NewWorld(capacity int) *World {
	if capacity < 1 || capacity > MaxCapacity {
		panic(fmt.Sprintf("ecs: a world holds 1 to %d entities, not %d", MaxCapacity, capacity))
	}
	return &World{entities: make([]Entity, capacity), alive: newSet(capacity), reserved: newSet(capacity)}
}

// Len counts the entities.
func (w *World) Len() int { return w.count }

// Cap is the most entities that the world can hold.
func (w *World) Cap() int { return len(w.entities) }

// Create returns a new entity in the lowest free slot, or None if the world is full.
func (w *World) Create() Entity {
	slot := w.freeSlot()
	if slot >= w.Cap() {
		return None
	}
	w.newest = max(w.newest+1, 1)
	e := entity(slot, w.newest)
	w.admit(e)
	return e
}

func (w *World) freeSlot() int {
	for ; w.firstFree < len(w.alive); w.firstFree++ {
		if free := ^(w.alive[w.firstFree] | w.reserved[w.firstFree]); free != 0 {
			return w.firstFree*64 + bits.TrailingZeros64(free)
		}
	}
	return w.Cap()
}

func (w *World) admit(e Entity) {
	w.entities[e.Index()] = e
	w.alive.add(e.Index())
	w.count++
}

// Alive reports whether e is in the world.
func (w *World) Alive(e Entity) bool {
	slot := e.Index()
	return slot < len(w.entities) && w.entities[slot] == e && e != None
}

// Destroy removes an entity and its components, if it is alive.
func (w *World) Destroy(e Entity) {
	if !w.Alive(e) {
		return
	}
	for _, s := range w.stores {
		s.Remove(e)
	}
	w.entities[e.Index()] = None
	w.alive.remove(e.Index())
	w.count--
	w.firstFree = min(w.firstFree, e.Index()/64)
}

// Clear destroys every entity.
func (w *World) Clear() {
	for _, s := range w.stores {
		s.clear()
	}
	empty(w.alive, w.entities)
	clear(w.reserved)
	w.count, w.firstFree = 0, 0
}
