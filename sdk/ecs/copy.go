package ecs

// Copy makes w equal to another world. Like the partial copies it allocates
// nothing, and panics unless both worlds have the same capacity and stores.
func (w *World) Copy(from *World) {
	w.mustMatch(from)
	copy(w.entities, from.entities[:max(w.alive.end(), from.alive.end())])
	copy(w.alive, from.alive)
	copy(w.reserved, from.reserved)
	w.count, w.newest, w.firstFree = from.count, from.newest, from.firstFree
	for i, s := range w.stores {
		s.copyAll(from.stores[i])
	}
}

// CopyWhere makes w hold only the entities of another world that keep accepts,
// under the same names. keep is asked about each one that passes the filters.
func (w *World) CopyWhere(from *World, keep func(Entity) bool, filters ...Filter) {
	w.beginPartial(from)
	if len(filters) == 0 {
		for _, e := range from.entities[:from.alive.end()] {
			if e != None && keep(e) {
				w.admit(e)
			}
		}
	} else {
		for e := range from.Each(filters...) {
			if keep(e) {
				w.admit(e)
			}
		}
	}
	w.endPartial(from)
}

// CopyOnly makes w hold only the listed entities of another world, passing over
// repeats and the dead. It visits no others, so it suits a game that can find what
// is near a player without looking at everything.
func (w *World) CopyOnly(from *World, entities []Entity) {
	w.beginPartial(from)
	for _, e := range entities {
		if from.Alive(e) && !w.Alive(e) {
			w.admit(e)
		}
	}
	w.endPartial(from)
}

func (w *World) beginPartial(from *World) {
	if w == from {
		panic("ecs: a partial copy needs two worlds")
	}
	w.mustMatch(from)
	w.Clear()
	w.newest = from.newest
}

func (w *World) endPartial(from *World) {
	for i, kept := range w.alive {
		w.reserved[i] = (from.alive[i] | from.reserved[i]) &^ kept
	}
	w.firstFree = from.firstFree
	for i, s := range w.stores {
		s.copyAlive(from.stores[i])
	}
}

func (w *World) mustMatch(other *World) {
	same := w.Cap() == other.Cap() && len(w.stores) == len(other.stores)
	for i := 0; same && i < len(w.stores); i++ {
		same = w.stores[i].matches(other.stores[i])
	}
	if !same {
		panic("ecs: a copy needs worlds of the same capacity, with the same stores in the same order")
	}
}

func (s *Store[T]) matches(other store) bool {
	_, ok := other.(*Store[T])
	return ok
}

func (s *Store[T]) copyAll(other store) {
	from := other.(*Store[T])
	copy(s.values, from.values[:max(s.has.end(), from.has.end())])
	copy(s.has, from.has)
	s.count = from.count
}

// copyAlive fills an empty store, for the entities that its world has.
func (s *Store[T]) copyAlive(other store) {
	from := other.(*Store[T])
	for i, alive := range s.world.alive {
		s.has[i] = alive & from.has[i]
	}
	for slot := range s.has.slots {
		s.values[slot] = from.values[slot]
		s.count++
	}
}
