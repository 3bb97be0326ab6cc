package link

import (
	"encoding/binary"
	"net/netip"
)

// arrival is a datagram that has proved authentic and new.
type arrival struct {
	from   netip.AddrPort
	number uint64
	size   int
	frames []byte
	// follows is as in draft.
	follows [classCount]uint64
}

// unseal opens a datagram, and counts it as dropped if it is forged or replayed.
func (c *Conn) unseal(from netip.AddrPort, h header, datagram []byte) (arrival, bool) {
	number := expand(h.truncated, h.bits, c.replay.largest+1)
	frames, ok := c.receiveKey.open(c.end.incoming[:0], datagram, h.size, number)
	if !ok {
		c.end.counters.Forged++
		return arrival{}, false
	}
	if !c.replay.admit(number) {
		c.end.counters.Replayed++
		return arrival{}, false
	}
	return arrival{from: from, number: number, size: len(datagram), frames: frames}, true
}

// receive acts on each frame of a datagram, in order.
func (c *Conn) receive(a *arrival) {
	c.lastHeard = c.end.now
	c.stats.DatagramsReceived++
	c.stats.BytesReceived += uint64(a.size)
	c.end.wake(c)
	if !c.end.isServer {
		c.noteSource(a)
	} else if a.from != c.addr {
		c.heardElsewhere(a)
	}

	whole, wanted, before := true, false, c.piecesIn()
	order := a.number << orderBits
	for rest := a.frames; len(rest) > 0 && c.state < ending; order++ {
		kind, body, after, ok := cutFrame(rest)
		if !ok {
			c.violate()
			break
		}
		rest = after
		wanted = wanted || wantsAck(kind)
		whole = c.receiveFrame(a, kind, body, order) && whole
	}
	if whole {
		c.acknowledge(a, wanted, c.piecesIn() != before)
	}
	if c.state == ending {
		c.finish(c.reason)
	}
}

// piecesIn counts the pieces that have come in order, of the classes that are repeated.
func (c *Conn) piecesIn() uint64 { return c.inboxes[Reliable].next + c.inboxes[Control].next }

// acknowledge notes a datagram that was taken in whole. It is news if it brought an awaited piece.
func (c *Conn) acknowledge(a *arrival, wanted, news bool) {
	acks, now := &c.acks, c.end.now
	inOrder := a.number == acks.largest+1
	if news {
		acks.stream.arrived(now, inOrder, c.rtt.variation)
	}
	// A gap in a stream that is being repeated is no reason to hurry, unless a piece still waits behind it.
	mended := acks.patient && now < acks.promptUntil && acks.stream.flowing() && a.number > acks.largest &&
		len(c.inboxes[Reliable].early)+len(c.inboxes[Control].early) == 0
	acks.record(now, a.number, a.size, wanted)
	if wanted && !inOrder && !mended {
		acks.due = now
	}
}

// receiveFrame returns false if the frame was turned away and must come again.
func (c *Conn) receiveFrame(a *arrival, kind byte, body []byte, order uint64) bool {
	switch {
	case kind == pieceKind(Unreliable):
		c.deliver(Message{Class: Unreliable, Order: order, Body: body})
	case kind == pieceKind(Unreliable)|flagMore:
		if f, ok := parseFragment(body, order); ok {
			c.receiveFragment(f)
		} else {
			c.violate()
		}
	case kind&kindPieceMask == kindPiece && pieceClass(kind) != Unreliable:
		return c.receiveNumbered(a, kind, body)
	case kind == kindAck:
		c.receiveAck(body)
	case kind == kindGoodbye:
		c.stop(ClosedByPeer)
	case kind == kindChallenge || kind == kindResponse:
		c.receivePathFrame(a.from, kind, body)
	case kind == kindPatient:
		c.acks.patient = true
	case kind != kindPing:
		c.end.counters.UnknownFrames++
	}
	return true
}

// receiveNumbered reads the number of a reliable piece, and takes the piece in.
func (c *Conn) receiveNumbered(a *arrival, kind byte, body []byte) bool {
	class := pieceClass(kind)
	in := &c.inboxes[class]
	if a.number <= in.fence {
		return false
	}
	number := a.follows[class]
	ok := number != 0
	if kind&flagFollows == 0 {
		if ok = len(body) >= 2; ok {
			number = expand(uint64(binary.BigEndian.Uint16(body)), 16, in.next)
			body = body[2:]
		}
	}
	if !ok || len(body) > maxPiece {
		c.violate()
		return false
	}
	a.follows[class] = number + 1
	return c.receivePiece(class, number, kind&flagMore != 0, body)
}

func (c *Conn) deliver(m Message) {
	if c.state == open && !c.end.closed {
		c.end.handler.Received(c.end.wall, c, m)
	}
}

func (c *Conn) violate() {
	if c.state < ending {
		c.end.counters.Violations++
		c.stop(Violation)
	}
}

func (c *Conn) receiveAck(body []byte) {
	if ranges, delay, ok := parseAck(c.end.ranges[:0], body); ok && ranges[0].high < c.history.end() {
		c.takeAck(ranges, delay)
	} else {
		c.violate()
	}
}
