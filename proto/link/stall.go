package link

import "time"

const (
	// stallJump is how much longer than the one before a round trip must be to mean a stall.
	stallJump = 70 * time.Millisecond
	// stallEvery is how often that is believed. A path that keeps doing it is slow.
	stallEvery = time.Second
)

// stall notices a path that stops for a moment and then delivers everything, as
// Wi-Fi does while it scans. What was held up says nothing of the path's rate.
type stall struct {
	previous time.Duration
	at       instant
	before   uint64 // datagrams numbered below it were in flight during the last stall
}

// spoils reports whether a round trip is to be ignored.
func (s *stall) spoils(t trip, jitter time.Duration) bool {
	if s.previous != 0 && t.rtt-s.previous > stallJump+jitter && t.now-s.at > stallEvery {
		s.at, s.before = t.now, t.next
	}
	s.previous = t.rtt
	return t.number < s.before
}
