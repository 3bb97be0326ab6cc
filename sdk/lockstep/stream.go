package lockstep

import (
	"bytes"

	"github.com/lamplight-coop/lamplight/proto/ticks"
)

// maxEarly bounds the ticks that wait for a gap before them to be filled.
const maxEarly = 4096

// stream puts the confirmed ticks in order.
type stream struct {
	format ticks.Format
	log    *ticks.Log
	early  map[int][]byte
	// next is the host's, and gap says that its pulses no longer repeat what log lacks.
	next int
	gap  bool
}

func newStream(format ticks.Format, log *ticks.Log) *stream {
	return &stream{format: format, log: log, early: map[int][]byte{}, next: log.Next()}
}

// add takes some ticks from first on.
func (s *stream) add(first int, deltas []byte) {
	tick := first
	for delta, rest, ok := s.format.Cut(deltas); ok; delta, rest, ok = s.format.Cut(rest) {
		switch next := s.log.Next(); {
		case tick == next:
			s.log.Append(delta)
			delete(s.early, tick)
		case tick > next && len(s.early) < maxEarly && s.early[tick] == nil:
			s.early[tick] = bytes.Clone(delta)
		}
		tick++
	}
	for len(s.early) > 0 && s.early[s.log.Next()] != nil {
		next := s.log.Next()
		s.log.Append(s.early[next])
		delete(s.early, next)
	}
	s.next = max(s.next, tick)
	s.gap = s.log.Next() < s.next
}
