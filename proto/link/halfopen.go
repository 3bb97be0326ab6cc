package link

import (
	"net/netip"
	"time"

	"github.com/flynn/noise"
)

const (
	// maxHalfOpen is about two seconds of handshakes at the highest rate, so a
	// flood cannot push out an honest one before it finishes.
	maxHalfOpen = 2048
	// halfOpenLife outlasts a client's offers and finishes for one handshake.
	halfOpenLife = 10 * time.Second
	// maxHandshakeRepeats is more offers and finishes than a hurried client repeats in one handshake.
	maxHandshakeRepeats = 80
)

type handshakeName struct {
	from  netip.AddrPort
	token token
}

// halfOpen is a handshake that has been taken on and not yet finished.
type halfOpen struct {
	name    handshakeName
	since   instant
	listed  bool
	rank    int // its payer's, when it was taken on
	repeats int
	// waiting is the offer or the finish, while it waits for its turn.
	waiting []byte

	// These are set with the answer. One that says "held" has no id and no state.
	answer []byte
	id     linkID
	state  *noise.HandshakeState
}

type halfOpenTable struct {
	byName map[handshakeName]*halfOpen
	ids    map[linkID]bool
	byAge  queue[*halfOpen]
}

func newHalfOpenTable() halfOpenTable {
	return halfOpenTable{byName: make(map[handshakeName]*halfOpen), ids: make(map[linkID]bool)}
}

func (t *halfOpenTable) add(h *halfOpen) {
	t.byName[h.name], h.listed = h, true
	t.byAge.push(h)
	t.expire(h.since)
}

func (t *halfOpenTable) remove(h *halfOpen) {
	if h.listed {
		delete(t.byName, h.name)
		delete(t.ids, h.id)
		h.listed, h.state, h.answer, h.waiting = false, nil, nil, nil
	}
}

func (t *halfOpenTable) expire(now instant) {
	for t.byAge.len() > 0 {
		if t.byAge.len() <= maxHalfOpen && now < (*t.byAge.front()).since+halfOpenLife {
			return
		}
		t.remove(takeFirst(&t.byAge))
	}
}

func takeFirst(q *queue[*halfOpen]) (h *halfOpen) {
	h, *q.front() = *q.front(), nil
	q.drop(1)
	return h
}

// steps are the handshakes that wait for public-key work, the best rank first. Within a rank
// finishes go before offers: they cost a third as much, and complete what has been paid for.
type steps struct {
	lines [2 * ranks]queue[*halfOpen]
	count int
}

func (s *steps) push(h *halfOpen) {
	line := 2 * h.rank
	if h.answer == nil {
		line++
	}
	s.lines[line].push(h)
	s.count++
}

// take needs one to be waiting.
func (s *steps) take() *halfOpen {
	line := 0
	for s.lines[line].len() == 0 {
		line++
	}
	s.count--
	return takeFirst(&s.lines[line])
}
