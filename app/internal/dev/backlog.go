package dev

// backlog follows the bytes that a copy has yet to confirm. They need never come
// to none: on a slow link, each heartbeat is sent before the last is confirmed.
type backlog struct {
	begun      bool
	owed, last int
}

// confirmed reports whether all that waited at its first call has been confirmed.
func (b *backlog) confirmed(waiting int) bool {
	if !b.begun {
		*b = backlog{begun: true, owed: waiting, last: waiting}
	}
	b.owed -= max(0, b.last-waiting)
	b.last = waiting
	return b.owed <= 0
}
