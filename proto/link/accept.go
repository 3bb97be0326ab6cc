package link

import (
	"bytes"
	"encoding/binary"
	"io"
	"net/netip"
)

// receiveOffer queues an offer for shakeHands, if its sender may have one answered.
func (s *Server) receiveOffer(from netip.AddrPort, offer []byte) {
	e := &s.end
	s.halfOpen.expire(e.now)
	name := handshakeName{from, token(offer[1:])}
	if h := s.halfOpen.byName[name]; h != nil {
		// The same answer again, so the client may finish on whichever arrives.
		if s.mayRepeat(h) && h.answer != nil {
			e.carrier.WriteTo(h.answer, from)
		}
		return
	}
	payer := payerAt(from.Addr())
	if c := s.heldLink(offer); c != nil && c.trusted {
		payer = payerOf(c)
	}
	rank, allowed := s.budget.allow(e.now, name, payer, s.steps.count)
	if !allowed {
		e.counters.RateLimited++
		return
	}
	h := &halfOpen{name: name, since: e.now, rank: rank, waiting: bytes.Clone(offer)}
	s.halfOpen.add(h)
	s.steps.push(h)
}

func (s *Server) receiveFinish(from netip.AddrPort, finish []byte) {
	s.halfOpen.expire(s.end.now)
	switch h := s.halfOpen.byName[handshakeName{from, token(finish[1:])}]; {
	case h == nil || h.state == nil:
		s.end.counters.UnknownLink++
	case s.mayRepeat(h) && h.waiting == nil:
		h.waiting = bytes.Clone(finish)
		s.steps.push(h)
	}
}

func (s *Server) mayRepeat(h *halfOpen) bool {
	if h.repeats == maxHandshakeRepeats {
		s.end.counters.RateLimited++
		return false
	}
	h.repeats++
	return true
}

// heldLink returns the link that an offer names, if it is still open.
func (s *Server) heldLink(offer []byte) *Conn {
	old := parseOldLink(offer)
	if c := s.end.links[old.id]; c != nil && c.fingerprint == old.fingerprint && c.state < ending && !c.isGone() {
		return c
	}
	return nil
}

// shakeHands does the public-key work for one datagram that waits.
func (s *Server) shakeHands() {
	h := s.steps.take()
	datagram := h.waiting
	h.waiting = nil
	switch {
	case !h.listed:
	case h.answer == nil:
		s.answer(h, datagram)
	default:
		s.finish(h, datagram)
	}
}

func (s *Server) answer(h *halfOpen, offer []byte) {
	e := &s.end
	if err := s.writeAnswer(h, offer); err != nil {
		s.halfOpen.remove(h)
		e.counters.Malformed++
		return
	}
	e.counters.Offers++
	e.carrier.WriteTo(h.answer, h.name.from)
}

func (s *Server) writeAnswer(h *halfOpen, offer []byte) error {
	state, err := s.end.newHandshake()
	if err != nil {
		return err
	}
	if _, _, _, err := state.ReadMessage(nil, offer[handshakeHead:]); err != nil {
		return err
	}
	var payload [answerPayload]byte
	if s.heldLink(offer) != nil {
		payload[2] = flagHeld
	} else {
		if h.id, err = s.freeID(); err != nil {
			return err
		}
		h.state, s.halfOpen.ids[h.id] = state, true
	}
	binary.BigEndian.PutUint16(payload[:], uint16(h.id))
	h.answer, _, _, err = state.WriteMessage(handshakeDatagram(typeAnswer, h.name.token), payload[:])
	return err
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

func (s *Server) finish(h *halfOpen, finish []byte) {
	e := &s.end
	// Room is checked first, so that a refused client can simply repeat itself.
	evict, ok := e.strangers.roomFor(e.now, h.name.from.Addr())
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
		e.add(newConn(e, h.id, h.name.from, state, send, receive))
	}
}
