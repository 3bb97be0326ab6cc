package simnet

import (
	"net/netip"
	"time"
)

// event is a call of do, a Flush of a port, or else the arrival of a datagram.
type event struct {
	at       time.Duration
	do       func()
	flush    *Port
	from, to netip.AddrPort
	datagram []byte
}

// ticket is an event's place in the heap, kept small so that sifting is cheap.
type ticket struct {
	at     time.Duration
	serial uint64
	slot   int
}

func (t ticket) before(other ticket) bool {
	return t.at < other.at || t.at == other.at && t.serial < other.serial
}

// eventQueue yields events by time, and those of one instant in the order
// pushed. It is a heap of its own because container/heap allocates for values.
type eventQueue struct {
	heap   []ticket
	slots  []event
	free   []int
	serial uint64
}

func (q *eventQueue) dueBy(at time.Duration) bool { return len(q.heap) > 0 && q.heap[0].at <= at }

func (q *eventQueue) push(e event) {
	slot := len(q.slots)
	if last := len(q.free) - 1; last >= 0 {
		slot, q.free = q.free[last], q.free[:last]
		q.slots[slot] = e
	} else {
		q.slots = append(q.slots, e)
	}
	q.serial++
	q.heap = append(q.heap, ticket{e.at, q.serial, slot})
	for i := len(q.heap) - 1; i > 0; {
		parent := (i - 1) / 2
		if !q.heap[i].before(q.heap[parent]) {
			break
		}
		q.heap[i], q.heap[parent] = q.heap[parent], q.heap[i]
		i = parent
	}
}

func (q *eventQueue) pop() event {
	slot, last := q.heap[0].slot, len(q.heap)-1
	q.heap[0], q.heap = q.heap[last], q.heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		if !q.heap[child].before(q.heap[i]) {
			break
		}
		q.heap[i], q.heap[child] = q.heap[child], q.heap[i]
	}
	e := q.slots[slot]
	q.slots[slot] = event{}
	q.free = append(q.free, slot)
	return e
}
