package link

import (
	"cmp"
	"slices"
)

const (
	// fenceStride is how many pieces pass between moves of an inbox's fence.
	// Two strides and a window stay well within a 16-bit number's reach.
	fenceStride = 8192
	// spareBlocks is how many free blocks an endpoint keeps for all its links.
	spareBlocks = 512
)

// block holds one piece that came early.
type block [maxPiece]byte

// blockPool recycles blocks, so that loss does not cause allocation.
type blockPool []*block

func (p *blockPool) get() *block {
	if len(*p) == 0 {
		return new(block)
	}
	b := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return b
}

func (p *blockPool) put(b *block) {
	if len(*p) < spareBlocks {
		*p = append(*p, b)
	}
}

type earlyPiece struct {
	number uint64
	block  *block
	size   uint16
	more   bool
}

// inbox puts the pieces of one reliable class back in order.
type inbox struct {
	next    uint64       // number of the piece awaited
	early   []earlyPiece // falling, so that the next to be used is the last
	partial []byte       // the pieces so far of the message in progress

	// A datagram numbered at or below fence is so late that its 16-bit piece
	// numbers might have wrapped.
	fence, nextFence uint64
}

func (in *inbox) findEarly(number uint64) (index int, found bool) {
	return slices.BinarySearchFunc(in.early, number, func(p earlyPiece, number uint64) int {
		return cmp.Compare(number, p.number)
	})
}

// receivePiece takes in one piece of a reliable class. It returns false if the
// piece was turned away, in which case its datagram must go unacknowledged.
func (c *Conn) receivePiece(class Class, number uint64, more bool, data []byte) bool {
	in := &c.inboxes[class]
	switch {
	case number < in.next:
		c.acks.promptUntil = c.end.now + promptFor
		return true
	case number >= in.next+pieceWindow:
		c.violate()
		return false
	case number > in.next:
		return c.holdEarly(in, number, more, data)
	}
	if (more || len(in.partial) > 0) && !c.mayBuffer(len(data), 0) {
		return false
	}
	if c.end.now < c.acks.promptUntil && !c.acks.patient {
		c.acks.due = c.end.now
	}
	c.assemble(class, more, data)
	for last := len(in.early) - 1; last >= 0 && in.early[last].number == in.next; last-- {
		p := in.early[last]
		in.early = slices.Delete(in.early, last, last+1)
		c.assemble(class, p.more, p.block[:p.size])
		c.end.blocks.put(p.block)
	}
	return true
}

func (c *Conn) holdEarly(in *inbox, number uint64, more bool, data []byte) bool {
	index, found := in.findEarly(number)
	if found {
		return true
	}
	if !c.mayBuffer(0, maxPiece) {
		return false
	}
	p := earlyPiece{number: number, block: c.end.blocks.get(), size: uint16(len(data)), more: more}
	copy(p.block[:], data)
	in.early = slices.Insert(in.early, index, p)
	return true
}

// assemble uses the awaited piece, and hands up the message that it ends.
func (c *Conn) assemble(class Class, more bool, data []byte) {
	in := &c.inboxes[class]
	in.next++
	if in.next%fenceStride == 0 {
		in.fence, in.nextFence = in.nextFence, c.replay.largest
	}
	if len(in.partial)+len(data) > class.maxMessage() {
		c.violate()
		return
	}
	shared := class == Bulk && c.trusted
	if more && shared {
		in.partial = c.end.spares.lend(in.partial)
	}
	if more || len(in.partial) > 0 {
		in.partial = append(in.partial, data...)
		data = in.partial
	}
	if !more {
		c.deliver(Message{Class: class, Body: data})
		if in.partial = c.recycle(in.partial); shared {
			in.partial = c.end.spares.reclaim(in.partial)
		}
	}
}

// mayBuffer reports whether so many more bytes may be held. A trusted link is
// bounded by the windows alone.
func (c *Conn) mayBuffer(moreInOrder, moreEarly int) bool {
	if c.trusted {
		return true
	}
	inOrder, early := c.buffered()
	early += moreEarly
	if early <= untrustedEarly && inOrder+moreInOrder+early <= untrustedBuffer {
		return true
	}
	c.end.counters.NoRoom++
	return false
}

// buffered returns the bytes held for messages not yet handed up. Unreliable
// fragments count as early.
func (c *Conn) buffered() (inOrder, early int) {
	for i := range c.inboxes {
		inOrder += len(c.inboxes[i].partial)
		early += len(c.inboxes[i].early) * maxPiece
	}
	for i := range c.jigsaws {
		early += len(c.jigsaws[i].bytes)
	}
	return inOrder, early
}

// recycle empties a receive buffer. Only a trusted link keeps the memory.
func (c *Conn) recycle(buffer []byte) []byte {
	if !c.trusted {
		return nil
	}
	return buffer[:0]
}
