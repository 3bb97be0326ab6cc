package link

// lane is the way in which a piece leaves; the package comment explains both.
type lane uint8

const (
	urgent lane = iota
	paced

	laneCount = 2
)

// piece is a message, or a part of one, in a send queue.
type piece struct {
	offset uint64 // position of its bytes in outbox.bytes
	ticket uint64 // its message's place in the order of all sends on the link
	// firstAt is when it first left; for Unreliable, when a Flush first saw it.
	// lastAt is when it last left.
	firstAt, lastAt instant
	size            uint16
	index           uint16 // among the pieces of its message
	count           uint16
	lane            lane
	repeats         uint8
	lone            bool // it left with no stream around it
	acked           bool
	lost            bool // waiting in a resend queue
}

func (p *piece) more() bool { return p.index+1 < p.count }

// outbox is the send queue of one class. A piece's position in it is the
// piece's number. Pieces stay until acknowledged; Unreliable ones until sent.
type outbox struct {
	bytes  queue[byte]
	pieces queue[piece]
	unsent uint64 // number of the first piece never sent
}

// push queues head and body as one message, if there is room.
func (o *outbox) push(class Class, ticket uint64, head, body []byte) bool {
	size := len(head) + len(body)
	count := max(1, (size+maxPiece-1)/maxPiece)
	if o.bytes.len()+size > class.maxQueued() || o.pieces.len()+count > maxQueuedPieces {
		return false
	}
	next := piece{offset: o.bytes.end(), ticket: ticket, count: uint16(count)}
	if class == Bulk || o.unsentBytes()+size > backlogAfter {
		next.lane = paced
	}
	o.bytes.push(head...)
	o.bytes.push(body...)
	for range count {
		next.size = uint16(min(size, maxPiece))
		o.pieces.push(next)
		size -= int(next.size)
		next.offset += uint64(next.size)
		next.index++
	}
	return true
}

func (o *outbox) unsentBytes() int {
	if o.unsent == o.pieces.end() {
		return 0
	}
	return int(o.bytes.end() - o.pieces.at(o.unsent).offset)
}

// ready returns the first piece never sent, if it belongs to the lane and the
// peer's window has room for it.
func (o *outbox) ready(l lane) *piece {
	if o.unsent == o.pieces.end() || o.unsent-o.pieces.first >= pieceWindow {
		return nil
	}
	if p := o.pieces.at(o.unsent); p.lane == l {
		return p
	}
	return nil
}

func (o *outbox) data(p *piece) []byte { return o.bytes.span(p.offset, int(p.size)) }

// unacked returns a piece that was sent, or nil if it has been acknowledged.
func (o *outbox) unacked(number uint64) *piece {
	if number < o.pieces.first || o.pieces.at(number).acked {
		return nil
	}
	return o.pieces.at(number)
}

// settle marks a piece as needing no more sending, and frees what that allows.
func (o *outbox) settle(number uint64) {
	if p := o.unacked(number); p != nil {
		p.acked = true
	}
	for o.pieces.len() > 0 && o.pieces.front().acked {
		o.bytes.drop(int(o.pieces.front().size))
		o.pieces.drop(1)
	}
}

// discard frees the first unsent piece of the Unreliable queue.
func (o *outbox) discard() {
	o.settle(o.unsent)
	o.unsent++
}

// expire drops the Unreliable messages that have waited too long to start
// leaving, and returns how many. Send has no clock, so ages count from here.
func (o *outbox) expire(now instant) (dropped uint64) {
	for n := o.pieces.end(); n > o.unsent && o.pieces.at(n-1).firstAt == 0; n-- {
		o.pieces.at(n - 1).firstAt = now
	}
	for o.pieces.len() > 0 {
		oldest := *o.pieces.front()
		if oldest.index > 0 || now-oldest.firstAt < unreliableLife {
			break
		}
		for range oldest.count {
			o.discard()
		}
		dropped++
	}
	return dropped
}
