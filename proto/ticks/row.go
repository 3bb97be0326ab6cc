// Package ticks is what the SDK and the server agree on about a lockstep match:
// one tick's inputs, the log of those that are confirmed, and the two messages
// that carry them.
package ticks

import (
	"bytes"
	"math/bits"
	"time"
)

// Limits that both ends obey.
const (
	MaxRate  = 120
	MaxInput = 16
	// MaxTick fits an int on every system, and lasts 100 days at MaxRate.
	MaxTick = 1 << 30
	// Horizon is how many ticks ahead of the host an input may be: two seconds
	// at MaxRate.
	Horizon = 256
)

// Interval is the time between ticks.
func Interval(rate int) time.Duration { return time.Second / time.Duration(rate) }

// Format is the shape of a match's ticks.
type Format struct {
	Seats int
	Size  int // of one input
}

// Row is one tick: who is there, and every seat's input.
type Row struct {
	Present uint64
	Data    []byte
}

// NewRow returns the row before the first tick: nobody there, and all zeros.
func (f Format) NewRow() Row { return Row{Data: make([]byte, f.Seats*f.Size)} }

// Set makes r equal to other.
func (r *Row) Set(other Row) { r.Present, r.Data = other.Present, append(r.Data[:0], other.Data...) }

// Of returns a seat's input within a row.
func (f Format) Of(row Row, seat int) []byte { return row.Data[seat*f.Size:][:f.Size:f.Size] }

// A delta is a head byte, who is present if that changed, which seats changed,
// and their inputs. A tick like the one before is the one byte 0.
const (
	presenceFollows = 0x80
	changesAsMask   = 0x40 // otherwise the low bits count a list of seats
	changeCount     = 0x3f
)

func (f Format) maskSize() int { return (f.Seats + 7) / 8 }

// AppendDelta encodes how after differs from before.
func (f Format) AppendDelta(dst []byte, before, after Row) []byte {
	var changed uint64
	for seat := range f.Seats {
		if !bytes.Equal(f.Of(before, seat), f.Of(after, seat)) {
			changed |= 1 << seat
		}
	}
	head := len(dst)
	dst = append(dst, 0)
	if before.Present != after.Present {
		dst[head] |= presenceFollows
		dst = f.appendMask(dst, after.Present)
	}
	if count := bits.OnesCount64(changed); count < f.maskSize() {
		dst[head] |= byte(count)
		for rest := changed; rest != 0; rest &= rest - 1 {
			dst = append(dst, byte(bits.TrailingZeros64(rest)))
		}
	} else {
		dst[head] |= changesAsMask
		dst = f.appendMask(dst, changed)
	}
	for rest := changed; rest != 0; rest &= rest - 1 {
		dst = append(dst, f.Of(after, bits.TrailingZeros64(rest))...)
	}
	return dst
}

func (f Format) appendMask(dst []byte, mask uint64) []byte {
	for i := range f.maskSize() {
		dst = append(dst, byte(mask>>(8*i)))
	}
	return dst
}

func (f Format) cutMask(data []byte) (mask uint64, rest []byte, ok bool) {
	if len(data) < f.maskSize() {
		return 0, nil, false
	}
	for i, b := range data[:f.maskSize()] {
		mask |= uint64(b) << (8 * i)
	}
	return mask, data[f.maskSize():], bits.Len64(mask) <= f.Seats
}

// cutHead reads a delta up to its inputs. present is returned as given unless it changed.
func (f Format) cutHead(data []byte, before uint64) (present, changed uint64, rest []byte, ok bool) {
	if len(data) == 0 {
		return 0, 0, nil, false
	}
	head, present, rest := data[0], before, data[1:]
	if head&presenceFollows != 0 {
		if present, rest, ok = f.cutMask(rest); !ok {
			return 0, 0, nil, false
		}
	}
	if head&changesAsMask != 0 {
		changed, rest, ok = f.cutMask(rest)
		return present, changed, rest, ok
	}
	count := int(head & changeCount)
	if count > len(rest) {
		return 0, 0, nil, false
	}
	for _, seat := range rest[:count] {
		if int(seat) >= f.Seats || changed>>seat != 0 {
			return 0, 0, nil, false
		}
		changed |= 1 << seat
	}
	return present, changed, rest[count:], true
}

// Cut splits the first delta off data, if it is a sound one.
func (f Format) Cut(data []byte) (delta, rest []byte, ok bool) {
	_, changed, inputs, ok := f.cutHead(data, 0)
	size := len(data) - len(inputs) + bits.OnesCount64(changed)*f.Size
	if !ok || size > len(data) {
		return nil, nil, false
	}
	return data[:size:size], data[size:], true
}

// Apply moves a row on by a delta from AppendDelta or Cut.
func (f Format) Apply(row *Row, delta []byte) {
	present, changed, inputs, _ := f.cutHead(delta, row.Present)
	row.Present = present
	for ; changed != 0; changed &= changed - 1 {
		inputs = inputs[copy(f.Of(*row, bits.TrailingZeros64(changed)), inputs):]
	}
}
