package link

import "time"

// maxLeeway bounds how late a datagram may be before it counts as missed.
const maxLeeway = 60 * time.Millisecond

// misses is what acks have left out. An ack is made a known time after its largest datagram
// arrived, by when all that left up to so long after that one should have arrived too.
type misses struct {
	// The ack that came at a time showed that what left before another is missing.
	at, before instant
	// The oldest such datagram, and by how much it was late.
	number uint64
	late   time.Duration
	leeway time.Duration // learnt from those that did arrive
}

// notice takes an ack that should hold all that left up to a time, and the oldest datagram that it does not.
func (m *misses) notice(now, upTo instant, number uint64, sentAt instant, jitter time.Duration) {
	before := upTo - max(jitter, timerSlack, m.leeway)
	if sentAt < before && before > m.before {
		*m = misses{at: now, before: before, number: number, late: upTo - sentAt, leeway: m.leeway}
	}
}

// settled takes a datagram's fate. A false alarm lengthens the leeway, and a loss shortens it.
func (m *misses) settled(number uint64, f fate) {
	if f == lost {
		m.leeway -= m.leeway / 16
	} else if number == m.number {
		m.leeway = min(m.late+m.late/4, maxLeeway)
	}
}
