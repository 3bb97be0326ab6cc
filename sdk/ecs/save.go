package ecs

import (
	"encoding/binary"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// A saved world is a version byte, the hash of its shape, the newest generation,
// the set of entities and each one's generation, then each store's set and values,
// then the extras. A set is a count of words, and those up to the last that is not 0.
const version = 1

// Save appends the world, and after it the rest of a game's state. Each extra is a
// pointer to, or a slice of, a type that NewStore would take; Save panics at any
// other. Equal states give equal bytes on every machine.
func (w *World) Save(dst []byte, extras ...any) []byte {
	more := extrasOf(extras)
	dst = binary.LittleEndian.AppendUint64(append(dst, version), w.shape(more))
	dst = w.alive.append(binary.LittleEndian.AppendUint32(dst, w.newest))
	for slot := range w.alive.slots {
		dst = binary.LittleEndian.AppendUint32(dst, w.entities[slot].Generation())
	}
	for _, s := range w.stores {
		dst = s.save(dst)
	}
	for _, x := range more {
		for i := range x.count {
			dst = x.append(dst, x.at(i))
		}
	}
	return dst
}

// shape hashes what must be the same in the world that saves and the one that loads.
func (w *World) shape(extras []extra) uint64 {
	var text []byte
	describe := func(l layout, count int) {
		text = binary.AppendUvarint(text, uint64(count))
		for _, f := range l.fields {
			text = append(text, byte(f.kind))
		}
		text = append(text, 0)
	}
	describe(layout{}, w.Cap())
	for _, s := range w.stores {
		describe(s.shape(), 0)
	}
	for _, x := range extras {
		describe(x.layout, x.count+1)
	}
	return xxhash.Sum64(text)
}

func (s set) append(dst []byte) []byte {
	words := s[:(s.end()+63)/64]
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(words)))
	for _, word := range words {
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return dst
}

func (s *Store[T]) shape() layout { return s.layout }

func (s *Store[T]) save(dst []byte) []byte {
	dst = s.has.append(dst)
	for slot := range s.has.slots {
		dst = s.layout.append(dst, unsafe.Pointer(&s.values[slot]))
	}
	return dst
}
