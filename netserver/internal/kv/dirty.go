package kv

// Dirty remembers what has changed since the last batch: each thing once, in
// the order of its first change. The zero value is empty.
type Dirty[T comparable] struct {
	order []T
	seen  map[T]struct{}
}

// Mark adds a thing.
func (d *Dirty[T]) Mark(thing T) {
	if _, marked := d.seen[thing]; marked {
		return
	}
	if d.seen == nil {
		d.seen = map[T]struct{}{}
	}
	d.seen[thing] = struct{}{}
	d.order = append(d.order, thing)
}

// Any reports whether anything is marked.
func (d *Dirty[T]) Any() bool { return len(d.order) > 0 }

// Take returns what is marked and starts afresh.
func (d *Dirty[T]) Take() []T {
	taken := d.order
	d.order, d.seen = nil, nil
	return taken
}
