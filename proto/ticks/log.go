package ticks

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// A log forgets its oldest ticks beyond either bound. They let a game that cannot
// load a state come back after minutes, and a slow snapshot find its sequel.
const (
	keptTicks = 1 << 14
	keptBytes = 1 << 20
)

// Log is the newest confirmed ticks. A chain of hashes runs through every tick
// of a match, so two logs that agree at a tick agree on all before it.
type Log struct {
	format Format
	first  int
	base   Row // before first
	last   Row
	marks  []mark // for first, and after each tick
	deltas []byte
}

// mark is the boundary before a tick.
type mark struct {
	offset int // in deltas
	chain  uint64
}

// NewLog returns the log of a match that has not begun.
func NewLog(format Format) *Log {
	return &Log{format: format, base: format.NewRow(), last: format.NewRow(), marks: []mark{{}}}
}

// FromHistory returns the log that a history describes, if it is a sound one.
func FromHistory(format Format, history *pb.MatchHistory) (*Log, bool) {
	base, rest, ok := format.Cut(history.GetBase())
	if !ok || len(rest) > 0 || history.GetFirst() > MaxTick {
		return nil, false
	}
	l := NewLog(format)
	l.first, l.marks[0].chain = int(history.GetFirst()), history.GetChain()
	format.Apply(&l.base, base)
	l.last.Set(l.base)
	for rest = history.GetDeltas(); len(rest) > 0; {
		var delta []byte
		if delta, rest, ok = format.Cut(rest); !ok {
			return nil, false
		}
		l.Append(delta)
	}
	return l, true
}

// History describes the log from a tick on.
func (l *Log) History(from int) *pb.MatchHistory {
	return &pb.MatchHistory{
		First: uint32(from), Chain: l.Chain(from), Deltas: l.Deltas(from, l.Next()),
		Base: l.format.AppendDelta(nil, l.format.NewRow(), l.RowBefore(from)),
	}
}

// First is the oldest tick that the log holds.
func (l *Log) First() int { return l.first }

// Next is the tick after the newest.
func (l *Log) Next() int { return l.first + len(l.marks) - 1 }

// Reaches reports whether a tick is from First to Next, as other methods need it to be.
func (l *Log) Reaches(tick int) bool { return l.first <= tick && tick <= l.Next() }

// Chain is the hash of every tick before one.
func (l *Log) Chain(tick int) uint64 { return l.marks[tick-l.first].chain }

// Deltas returns the ticks from one up to another. They last until the next Append.
func (l *Log) Deltas(from, to int) []byte {
	return l.deltas[l.marks[from-l.first].offset:l.marks[to-l.first].offset]
}

// Last is the newest tick. It changes with the next Append.
func (l *Log) Last() Row { return l.last }

// RowBefore returns a copy of the tick before one.
func (l *Log) RowBefore(tick int) (row Row) {
	if tick == l.Next() {
		row.Set(l.last)
		return row
	}
	row.Set(l.base)
	for t := l.first; t < tick; t++ {
		l.format.Apply(&row, l.Deltas(t, t+1))
	}
	return row
}

// Append adds a delta from AppendDelta or Cut.
func (l *Log) Append(delta []byte) {
	const odd = 0x9e3779b97f4a7c15
	chain := (bits.RotateLeft64(l.Chain(l.Next()), 27) ^ xxhash.Sum64(delta)) * odd
	l.deltas = append(l.deltas, delta...)
	l.marks = append(l.marks, mark{len(l.deltas), chain})
	l.format.Apply(&l.last, delta)
	if len(l.marks) > keptTicks || len(l.deltas) > keptBytes {
		l.forget(len(l.marks) / 4)
	}
}

func (l *Log) forget(count int) {
	for t := l.first; t < l.first+count; t++ {
		l.format.Apply(&l.base, l.Deltas(t, t+1))
	}
	dropped := l.marks[count].offset
	l.deltas = append(l.deltas[:0], l.deltas[dropped:]...)
	l.marks = append(l.marks[:0], l.marks[count:]...)
	for i := range l.marks {
		l.marks[i].offset -= dropped
	}
	l.first += count
}
