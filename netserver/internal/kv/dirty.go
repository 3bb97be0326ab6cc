package kv

import "slices"

// few is how many things are quicker to search than to keep a map of.
const few = 16

// Dirty remembers what has changed since the last batch: each thing once, in
// the order of its first change. The zero value is empty.
type Dirty[T comparable] struct {
	order []T
	seen  map[T]struct{} // nil while they are few
}

// Mark adds a thing.
func (d *Dirty[T]) Mark(thing T) {
	if _, marked := d.seen[thing]; marked || d.seen == nil && slices.Contains(d.order, thing) {
		return
	}
	if d.order == nil {
		d.order = make([]T, 0, few/2)
	}
	if d.order = append(d.order, thing); d.seen != nil {
		d.seen[thing] = struct{}{}
	} else if len(d.order) > few {
		d.seen = map[T]struct{}{}
		for _, marked := range d.order {
			d.seen[marked] = struct{}{}
		}
	}
}

// Any reports whether anything is marked.
func (d *Dirty[T]) Any() bool { return len(d.order) > 0 }

// Take returns what is marked and starts afresh.
func (d *Dirty[T]) Take() []T {
	taken := d.order
	d.order, d.seen = nil, nil
	return taken
}

// Borrow is Take for a caller who is done with the list before the next Mark. A short one is then used again.
func (d *Dirty[T]) Borrow() []T {
	taken := d.Take()
	if cap(taken) <= few {
		d.order = taken[:0]
	}
	return taken
}
