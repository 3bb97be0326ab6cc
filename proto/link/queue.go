package link

// keptItems is the capacity that an empty queue may keep through a trim:
// enough for a frame's traffic, so that a hunt does not allocate.
const keptItems = 4096

// queue is a contiguous first-in first-out buffer. Every item keeps the
// position it was pushed at, counted from zero, however many are dropped.
type queue[T any] struct {
	buffer []T
	head   int    // index in buffer of the oldest item
	first  uint64 // position of the oldest item
}

func (q *queue[T]) len() int { return len(q.buffer) - q.head }

// end returns the position that the next item will take.
func (q *queue[T]) end() uint64 { return q.first + uint64(q.len()) }

// at returns the item at a position. The pointer is valid until the next push.
func (q *queue[T]) at(position uint64) *T { return &q.buffer[q.head+int(position-q.first)] }

func (q *queue[T]) front() *T { return &q.buffer[q.head] }

// span returns count items from a position, valid until the next push.
func (q *queue[T]) span(position uint64, count int) []T {
	start := q.head + int(position-q.first)
	return q.buffer[start : start+count]
}

func (q *queue[T]) push(items ...T) {
	// Sliding only when half is dead space keeps the cost per item constant.
	if len(q.buffer)+len(items) > cap(q.buffer) && q.head >= q.len() {
		q.buffer = q.buffer[:copy(q.buffer, q.buffer[q.head:])]
		q.head = 0
	}
	q.buffer = append(q.buffer, items...)
}

// drop removes the oldest count items.
func (q *queue[T]) drop(count int) {
	q.head += count
	q.first += uint64(count)
	if q.head == len(q.buffer) {
		q.buffer, q.head = q.buffer[:0], 0
	}
}

// trim gives back the memory of a past burst.
func (q *queue[T]) trim() {
	if cap(q.buffer) > keptItems && q.len() < cap(q.buffer)/8 {
		q.buffer, q.head = append([]T(nil), q.buffer[q.head:]...), 0
	}
}
