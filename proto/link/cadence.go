package link

import "time"

const (
	// streamGap is the longest pause between pieces that still makes them a stream: a frame at 30 Hz, and jitter.
	streamGap = 50 * time.Millisecond
	// nudges is how many acks say that a stream has stopped.
	nudges = 3
)

// cadence follows the pauses between a peer's pieces. When one is late, an ack
// tells the peer what has not come, a frame sooner than the next datagram would.
type cadence struct {
	lastAt instant
	gap    time.Duration // few pauses are longer
	due    instant       // of the next nudge, or zero
	left   int
}

// arrived takes a datagram with a piece in it.
func (c *cadence) arrived(now instant, inOrder bool, jitter time.Duration) {
	switch gap := now - c.lastAt; {
	case !inOrder: // the pause was a loss
	case c.gap == 0:
		c.gap = min(gap, streamGap)
	case gap > c.gap:
		c.gap = min(gap, c.gap+c.gap/4, 2*streamGap)
	default:
		c.gap -= (c.gap - gap) / 64
	}
	c.lastAt, c.due = now, 0
	if c.flowing() {
		c.due, c.left = now+c.gap+max(3*jitter/2, timerSlack+time.Millisecond), nudges
	}
}

// flowing reports whether the pieces make a stream.
func (c *cadence) flowing() bool { return c.gap > 0 && c.gap < streamGap }

// deadline returns when the next nudge is due.
func (c *cadence) deadline() instant {
	if c.due == 0 {
		return never
	}
	return c.due
}

// acked notes an ack that has left.
func (c *cadence) acked(now instant) {
	if now < c.deadline() {
		return
	}
	if c.left, c.due = c.left-1, now+c.gap/4+timerSlack; c.left == 0 {
		c.due = 0
	}
}
