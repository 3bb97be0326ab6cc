package link

import (
	"math"
	"time"
)

// instant is a time on an endpoint's own clock, which never runs backwards.
type instant = time.Duration

const (
	// never is the deadline of something that is not scheduled.
	never instant = math.MaxInt64
	// clockStart puts the zero instant further back than any timer looks.
	clockStart instant = time.Hour
)

// clock turns the times that a driver passes in into instants.
type clock struct {
	wall   time.Time // as last passed in, for callbacks
	origin time.Time // the wall time of instant zero
	now    instant
}

func (c *clock) set(wall time.Time) {
	c.wall = wall
	if c.now == 0 {
		c.now = clockStart
		c.origin = wall.Add(-c.now)
	}
	now := wall.Sub(c.origin)
	if now < c.now-time.Second {
		// The clock was set back. Waiting for it would stall every timer.
		c.origin = wall.Add(-c.now)
	}
	c.now = max(c.now, now)
}

// time converts back; never becomes the zero time.
func (c *clock) time(at instant) time.Time {
	if at == never {
		return time.Time{}
	}
	return c.origin.Add(at)
}
