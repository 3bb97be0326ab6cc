package link

import (
	"encoding/binary"
	"slices"
)

// jigsawCount is how many cut Unreliable messages can be in progress at once.
// Their pieces leave back to back, so only reordering needs more than one.
const jigsawCount = 4

// jigsaw gathers the fragments of one Unreliable message.
type jigsaw struct {
	order   uint64 // zero while free
	bytes   []byte
	missing uint32 // a bit for each fragment
	count   uint8
}

// addUnreliable moves the first Unreliable piece into d, if there is room.
func (c *Conn) addUnreliable(d *draft) bool {
	out := &c.outboxes[Unreliable]
	p := out.pieces.front()
	kind := pieceKind(Unreliable)
	var room [binary.MaxVarintLen64 + 2]byte
	prefix := room[:0]
	if p.count > 1 {
		if p.index == 0 {
			c.fragmentOrder = d.nextOrder()
		}
		kind |= flagMore
		prefix = binary.AppendUvarint(prefix, d.nextOrder()-c.fragmentOrder)
		prefix = append(prefix, byte(p.index), byte(p.count))
	}
	if !d.add(kind, prefix, out.data(p)) {
		return false
	}
	out.discard()
	return true
}

// fragment is one piece of an Unreliable message that has several.
type fragment struct {
	order        uint64
	index, count uint8
	data         []byte
}

func parseFragment(body []byte, frameOrder uint64) (fragment, bool) {
	back, body, ok := cutVarint(body)
	if !ok || back >= frameOrder || len(body) < 2 {
		return fragment{}, false
	}
	f := fragment{order: frameOrder - back, index: body[0], count: body[1], data: body[2:]}
	if f.count < 2 || f.count > maxFragments || f.index >= f.count {
		return fragment{}, false
	}
	if f.index+1 < f.count {
		return f, len(f.data) == maxPiece
	}
	return f, len(f.data) <= maxPiece && int(f.index)*maxPiece+len(f.data) <= MaxGame
}

func (c *Conn) receiveFragment(f fragment) {
	j := c.jigsawFor(f)
	if j == nil || j.missing&(1<<f.index) == 0 {
		return
	}
	if j.count != f.count {
		c.violate()
		return
	}
	start := int(f.index) * maxPiece
	copy(j.bytes[start:], f.data)
	if f.index+1 == f.count {
		j.bytes = j.bytes[:start+len(f.data)]
	}
	j.missing &^= 1 << f.index
	if j.missing == 0 {
		c.deliver(Message{Class: Unreliable, Order: j.order, Body: j.bytes})
		*j = jigsaw{bytes: c.recycle(j.bytes)}
	}
}

// jigsawFor finds the fragment's message, or starts it in place of the oldest.
// It returns nil if the fragment is older still, or there is no room.
func (c *Conn) jigsawFor(f fragment) *jigsaw {
	jigsaws := c.jigsaws[:]
	if !c.trusted {
		jigsaws = jigsaws[:1]
	}
	oldest := &jigsaws[0]
	for i := range jigsaws {
		if jigsaws[i].order == f.order {
			return &jigsaws[i]
		}
		if jigsaws[i].order < oldest.order {
			oldest = &jigsaws[i]
		}
	}
	size := int(f.count) * maxPiece
	if f.order < oldest.order || !c.mayBuffer(0, size-len(oldest.bytes)) {
		return nil
	}
	bytes := slices.Grow(c.recycle(oldest.bytes), size)[:size]
	*oldest = jigsaw{order: f.order, bytes: bytes, missing: 1<<f.count - 1, count: f.count}
	return oldest
}
