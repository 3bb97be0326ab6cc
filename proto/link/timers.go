package link

// timer is a link's next deadline. The heap holds it beside the link, so that
// ordering a thousand links touches none of them but those that move.
type timer struct {
	at   instant
	conn *Conn
}

// timerHeap holds every link, the earliest deadline first. container/heap would
// have it write to both links at each step.
type timerHeap []timer

// timerFanOut keeps the heap shallow, and a node's children in one cache line.
const timerFanOut = 4

func (h *timerHeap) add(c *Conn) {
	*h = append(*h, timer{})
	h.place(len(*h)-1, timer{0, c})
}

func (h *timerHeap) remove(c *Conn) {
	end := len(*h) - 1
	last := (*h)[end]
	(*h)[end], *h = timer{}, (*h)[:end]
	if last.conn != c {
		h.place(c.heapIndex, last)
	}
}

func (h timerHeap) deadline(c *Conn) instant { return h[c.heapIndex].at }

func (h timerHeap) set(c *Conn, at instant) { h.place(c.heapIndex, timer{at, c}) }

// place fills the hole at i, moving it up or down until t fits there.
func (h timerHeap) place(i int, t timer) {
	for i > 0 && h[(i-1)/timerFanOut].at > t.at {
		i = h.move((i-1)/timerFanOut, i)
	}
	for {
		least, at := i, t.at
		for child := timerFanOut*i + 1; child <= min(timerFanOut*(i+1), len(h)-1); child++ {
			if h[child].at < at {
				least, at = child, h[child].at
			}
		}
		if least == i {
			break
		}
		i = h.move(least, i)
	}
	h[i], t.conn.heapIndex = t, i
}

// move returns the new hole.
func (h timerHeap) move(from, to int) int {
	h[to] = h[from]
	h[to].conn.heapIndex = to
	return from
}
