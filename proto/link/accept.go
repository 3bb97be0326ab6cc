package link

import (
	"encoding/binary"
	"io"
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
)

type handshakeName struct {
	from  netip.AddrPort
	token token
}

// halfOpen is a handshake that has been answered and not yet finished.
type halfOpen struct {
	name   handshakeName
	id     linkID
	since  instant
	state  *noise.HandshakeState // nil once it is out of the table
	answer []byte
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
	t.byName[h.name], t.ids[h.id] = h, true
	t.byAge.push(h)
	t.expire(h.since)
}

func (t *halfOpenTable) remove(h *halfOpen) {
	if h.state != nil {
		delete(t.byName, h.name)
		delete(t.ids, h.id)
		h.state, h.answer = nil, nil
	}
}

func (t *halfOpenTable) expire(now instant) {
	for t.byAge.len() > 0 {
		oldest := t.byAge.front()
		if t.byAge.len() <= maxHalfOpen && now < (*oldest).since+halfOpenLife {
			return
		}
		t.remove(*oldest)
		*oldest = nil
		t.byAge.drop(1)
	}
}

func (s *Server) receiveOffer(from netip.AddrPort, offer []byte) {
	e := &s.end
	s.halfOpen.expire(e.now)
	name := handshakeName{from, token(offer[1:])}
	if h := s.halfOpen.byName[name]; h != nil {
		// The same answer again, so the client may finish on whichever arrives.
		e.carrier.WriteTo(h.answer, from)
		return
	}
	if !s.limiter.allow(e.now, from.Addr().Unmap()) {
		e.counters.RateLimited++
		return
	}
	old := parseOldLink(offer)
	c := e.links[old.id]
	held := c != nil && c.fingerprint == old.fingerprint && c.state < ending && !c.isGone()
	h, err := s.answer(name, offer, held)
	if err != nil {
		e.counters.Malformed++
		return
	}
	e.counters.Offers++
	e.carrier.WriteTo(h.answer, from)
	if !held {
		s.halfOpen.add(h)
	}
}

func (s *Server) answer(name handshakeName, offer []byte, held bool) (*halfOpen, error) {
	state, err := s.end.newHandshake()
	if err != nil {
		return nil, err
	}
	if _, _, _, err := state.ReadMessage(nil, offer[handshakeHead:]); err != nil {
		return nil, err
	}
	h := &halfOpen{name: name, since: s.end.now, state: state}
	var payload [answerPayload]byte
	if held {
		payload[2] = flagHeld
	} else if h.id, err = s.freeID(); err != nil {
		return nil, err
	}
	binary.BigEndian.PutUint16(payload[:], uint16(h.id))
	h.answer, _, _, err = state.WriteMessage(handshakeDatagram(typeAnswer, name.token), payload[:])
	return h, err
}

// freeID picks at random, so that a link from before a restart seldom names a
// new one. maxLinks and maxHalfOpen together leave ids to spare.
func (s *Server) freeID() (linkID, error) {
	random := s.end.random[:2]
	if _, err := io.ReadFull(s.end.rand, random); err != nil {
		return 0, err
	}
	id := linkID(binary.BigEndian.Uint16(random)) & idMask
	for id == 0 || s.end.links[id] != nil || s.halfOpen.ids[id] {
		id = (id + 1) & idMask
	}
	return id, nil
}

func (s *Server) receiveFinish(from netip.AddrPort, finish []byte) {
	e := &s.end
	s.halfOpen.expire(e.now)
	h := s.halfOpen.byName[handshakeName{from, token(finish[1:])}]
	if h == nil {
		e.counters.UnknownLink++
		return
	}
	// Room is checked first, so that a refused client can simply repeat itself.
	evict, ok := e.strangers.roomFor(e.now, from.Addr().Unmap())
	if !ok || len(e.links) >= maxLinks {
		e.counters.Refused++
		return
	}
	state := h.state
	s.halfOpen.remove(h) // a failed read spoils the state too
	_, receive, send, err := state.ReadMessage(nil, finish[handshakeHead:])
	if err != nil {
		e.counters.Forged++
		return
	}
	if evict != nil {
		e.counters.Evicted++
		evict.finish(ClosedHere)
	}
	if !e.closed {
		e.add(newConn(e, h.id, from, state, send, receive))
	}
}
