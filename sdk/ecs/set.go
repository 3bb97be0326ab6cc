package ecs

import "math/bits"

// set has a bit for each slot.
type set []uint64

func newSet(slots int) set { return make(set, (slots+63)/64) }

func (s set) has(slot int) bool { return s[uint(slot)/64]>>(uint(slot)%64)&1 != 0 }
func (s set) add(slot int)      { s[uint(slot)/64] |= 1 << (uint(slot) % 64) }
func (s set) remove(slot int)   { s[uint(slot)/64] &^= 1 << (uint(slot) % 64) }

// end is the slot after the last.
func (s set) end() int {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] != 0 {
			return i*64 + bits.Len64(s[i])
		}
	}
	return 0
}

// slots yields the members in order.
func (s set) slots(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// empty clears a set and its members' values. A free slot always holds a zero, so
// that equal worlds are equal in memory, whatever they held before.
func empty[T any](s set, values []T) {
	var zero T
	for slot := range s.slots {
		values[slot] = zero
	}
	clear(s)
}
