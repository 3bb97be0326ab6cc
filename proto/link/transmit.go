package link

import "net/netip"

// transmit writes every datagram that the limits allow now.
func (c *Conn) transmit() {
	c.stats.Dropped += c.outboxes[Unreliable].expire(c.end.now)
	ping := c.pingWanted || c.end.now >= c.lastAsked+c.pingInterval()
	timedOut := c.probes > 0
	// A probe must draw an ack if anything hangs on one, even with no piece to carry.
	ping = ping || timedOut && c.oldestInFlight() != nil

	for l := range lane(laneCount) {
		for c.hasWork(l) && c.maySend(l) {
			d := c.startDatagram()
			c.addAck(d)
			if l == urgent && c.resends[l].len() == 0 {
				c.addRepeats(d)
			}
			c.fill(d, l)
			ping = ping && !d.wantsAck
			c.finishDatagram(d, l, c.addr)
		}
	}
	// A bare ping is acknowledged even by a peer that is turning pieces away.
	ping = ping || timedOut && c.timeouts > 1
	c.congestion.pacer.hold(c.hasWork(paced))
	if ping || c.response.owed || c.acks.deadline() <= c.end.now || c.repeatDeadline() <= c.end.now {
		c.sendBare(ping)
	}
	c.pingWanted, c.probes = false, 0
}

// sendBare writes a datagram that holds no new piece.
func (c *Conn) sendBare(ping bool) {
	d := c.startDatagram()
	c.addAck(d)
	if c.response.owed {
		c.response.owed = false
		d.add(kindResponse, nil, c.response.value[:])
	}
	if ping {
		// A client's ping is as long as a challenge, so that one ping from a
		// new address is enough for the server to afford one.
		var padding challenge
		if c.end.isServer {
			d.add(kindPing, nil, nil)
		} else {
			d.add(kindPing, nil, padding[:])
		}
	}
	c.addRepeats(d)
	c.finishDatagram(d, urgent, c.addr)
}

func (c *Conn) maySend(l lane) bool {
	if c.congestion.hasRoom(l) && (l == urgent || c.congestion.pacer.paceAt <= c.end.now) {
		return true
	}
	if c.probes > 0 {
		c.probes--
		return true
	}
	return false
}

// hasWork reports whether a piece is waiting to leave by the lane.
func (c *Conn) hasWork(l lane) bool {
	if _, ok := c.nextResend(l); ok {
		return true
	}
	_, ok := c.nextClass(l)
	return ok
}

// nextResend returns the lane's first lost piece that is still unacknowledged.
func (c *Conn) nextResend(l lane) (pieceName, bool) {
	for resends := &c.resends[l]; resends.len() > 0; resends.drop(1) {
		if name := *resends.front(); c.outboxes[name.class].unacked(name.number) != nil {
			return name, true
		}
	}
	return pieceName{}, false
}

// nextClass picks the class whose first unsent piece goes next. The urgent lane
// keeps the order of sending. In the paced lane backlogs take turns by
// datagram, and Bulk goes when there is none.
func (c *Conn) nextClass(l lane) (class Class, ok bool) {
	var ticket uint64
	for i := range Bulk {
		candidate := (c.turn + i) % Bulk
		p := c.outboxes[candidate].ready(l)
		if p != nil && (!ok || l == urgent && p.ticket < ticket) {
			class, ticket, ok = candidate, p.ticket, true
		}
	}
	if ok {
		return class, true
	}
	return Bulk, c.outboxes[Bulk].ready(l) != nil
}

// fill adds lost pieces and then new ones, until one does not fit.
func (c *Conn) fill(d *draft, l lane) {
	for name, ok := c.nextResend(l); ok; name, ok = c.nextResend(l) {
		if !c.addPiece(d, name) {
			return
		}
		c.outboxes[name.class].pieces.at(name.number).lost = false
		c.resends[l].drop(1)
		c.stats.Resent++
	}
	first, ok := c.nextClass(l)
	for class := first; ok && c.addUnsent(d, class); {
		class, ok = c.nextClass(l)
	}
	if l == paced {
		c.turn = (first + 1) % Bulk
	}
}

// addUnsent puts the first unsent piece of a class in d, if there is room.
func (c *Conn) addUnsent(d *draft, class Class) bool {
	if class == Unreliable {
		return c.addUnreliable(d)
	}
	if !c.addPiece(d, pieceName{c.outboxes[class].unsent, class}) {
		return false
	}
	p := c.outboxes[class].pieces.at(c.outboxes[class].unsent)
	if p.firstAt = c.end.now; class != Bulk {
		// In a hunt, a client's requests are its hits and claims.
		c.repeater.firstSent(c.end.now, p, class == Reliable || c.hunting && !c.end.isServer)
	}
	c.outboxes[class].unsent++
	return true
}

// addPiece puts an unacknowledged piece in d, if there is room. A piece may be
// in any number of datagrams at once: the first ack of any of them settles it.
func (c *Conn) addPiece(d *draft, name pieceName) bool {
	out := &c.outboxes[name.class]
	p := out.pieces.at(name.number)
	if !d.addPiece(name.class, name.number, p.more(), out.data(p)) {
		return false
	}
	p.lastAt = c.end.now
	c.carried(name.class, name.number)
	return true
}

// addAck puts any ack that is owed in d, which must be empty. The longest ack
// takes little over half of a datagram.
func (c *Conn) addAck(d *draft) {
	if c.acks.due != never || c.acks.deadline() <= c.end.now {
		d.add(kindAck, nil, c.acks.appendAck(c.end.ackBody[:0], c.end.now))
	}
}

// startDatagram returns the endpoint's one draft, holding the next header.
func (c *Conn) startDatagram() *draft {
	number := c.history.end()
	head := appendHeader(c.end.outgoing[:0], c.id, number, c.largestAcked)
	c.end.draft = draft{bytes: head, headerSize: len(head), number: number}
	return &c.end.draft
}

// finishDatagram seals and writes d, which uses up its number for good.
func (c *Conn) finishDatagram(d *draft, l lane, to netip.AddrPort) {
	datagram := c.sendKey.seal(d.bytes, d.headerSize, d.number)
	c.track(d, l, len(datagram))
	c.stats.DatagramsSent++
	c.stats.BytesSent += uint64(len(datagram))
	c.end.carrier.WriteTo(datagram, to)
}

func (c *Conn) sayGoodbye() {
	for range goodbyes {
		d := c.startDatagram()
		d.add(kindGoodbye, nil, nil)
		c.finishDatagram(d, urgent, c.addr)
	}
}
