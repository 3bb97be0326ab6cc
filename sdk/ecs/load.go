package ecs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"unsafe"
)

var errCut = errors.New("it is cut short")

// Load replaces the world and the extras with what Save wrote. The world must have
// the same capacity and stores, and the extras the same types and lengths. After an
// error nothing has changed. Load checks the structure; whether a component's
// numbers make sense is for the game to check.
func (w *World) Load(data []byte, extras ...any) error {
	more := extrasOf(extras)
	saved, err := w.parse(data, more)
	if err != nil {
		return fmt.Errorf("ecs: cannot load the state: %w", err)
	}
	w.Clear()
	w.newest = saved.newest
	generations := saved.entities.data
	for slot := range saved.entities.members.slots {
		w.admit(entity(slot, binary.LittleEndian.Uint32(generations)))
		generations = generations[4:]
	}
	for i, s := range w.stores {
		s.load(saved.stores[i].members, saved.stores[i].data)
	}
	for _, x := range more {
		for i := range x.count {
			saved.extras = x.read(x.at(i), saved.extras)
		}
	}
	return nil
}

// parsed is a saved world that has passed every check.
type parsed struct {
	newest   uint32
	entities section
	stores   []section
	extras   []byte
}

// section is a set, and a value for each of its members.
type section struct {
	members set
	data    []byte
}

func (w *World) parse(data []byte, extras []extra) (p parsed, err error) {
	const header = 1 + 8 + 4
	switch {
	case len(data) > 0 && data[0] != version:
		return p, fmt.Errorf("it has format %d, and this build reads format %d", data[0], version)
	case len(data) < header:
		return p, errCut
	case binary.LittleEndian.Uint64(data[1:]) != w.shape(extras):
		return p, errors.New("it was saved with another capacity, other components or other extras")
	}
	p.newest = binary.LittleEndian.Uint32(data[9:])
	if p.entities, data, err = w.cutSection(data[header:], layout{size: 4}); err != nil {
		return p, err
	}
	for at := 0; at < len(p.entities.data); at += 4 {
		if binary.LittleEndian.Uint32(p.entities.data[at:]) == 0 {
			return p, errors.New("an entity has no generation")
		}
	}
	p.stores = make([]section, len(w.stores))
	for i, s := range w.stores {
		if p.stores[i], data, err = w.cutSection(data, s.shape()); err != nil {
			return p, err
		}
		for slot := range p.stores[i].members.slots {
			if !p.entities.members.has(slot) {
				return p, fmt.Errorf("slot %d has a component but no entity", slot)
			}
		}
	}
	p.extras = data
	for _, x := range extras {
		if _, data, err = cutValues(data, x.layout, x.count); err != nil {
			return p, err
		}
	}
	if len(data) > 0 {
		return p, fmt.Errorf("%d bytes follow its end", len(data))
	}
	return p, nil
}

func (w *World) cutSection(data []byte, l layout) (s section, rest []byte, err error) {
	if len(data) < 4 {
		return s, nil, errCut
	}
	words := binary.LittleEndian.Uint32(data)
	if words > uint32(len(w.alive)) {
		return s, nil, errors.New("it has more slots than the world")
	}
	packed, rest, err := cutValues(data[4:], layout{size: 8}, int(words))
	if err != nil {
		return s, nil, err
	}
	s.members = newSet(w.Cap())
	count := 0
	for i := range int(words) {
		s.members[i] = binary.LittleEndian.Uint64(packed[8*i:])
		count += bits.OnesCount64(s.members[i])
	}
	if end := s.members.end(); end > w.Cap() || (end+63)/64 != int(words) {
		return s, nil, errors.New("a set of slots is damaged")
	}
	s.data, rest, err = cutValues(rest, l, count)
	return s, rest, err
}

func cutValues(data []byte, l layout, count int) (values, rest []byte, err error) {
	size := int64(count) * int64(l.size)
	if size > int64(len(data)) {
		return nil, nil, errCut
	}
	if !l.valid(data[:size]) {
		return nil, nil, errors.New("a boolean is neither true nor false")
	}
	return data[:size], data[size:], nil
}

// load fills an empty store.
func (s *Store[T]) load(members set, data []byte) {
	copy(s.has, members)
	for slot := range members.slots {
		data = s.layout.read(unsafe.Pointer(&s.values[slot]), data)
		s.count++
	}
}
