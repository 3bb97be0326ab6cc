package load

import (
	"bytes"
	"time"
)

// shaper is one way of a slow link: a queue that drops at its tail, a line of a
// fixed speed, and a distance.
type shaper struct {
	perByte, queue, distance time.Duration
	deliver                  func(at time.Time, datagram []byte)

	free    time.Time // when the line has sent all that it took
	flying  []shaped
	dropped int
}

type shaped struct {
	at       time.Time
	datagram []byte
}

func (s *shaper) take(now time.Time, datagram []byte) {
	wait := max(s.free.Sub(now), 0)
	if wait > s.queue {
		s.dropped++
		return
	}
	s.free = now.Add(wait + time.Duration(len(datagram)+headerBytes)*s.perByte)
	s.flying = append(s.flying, shaped{s.free.Add(s.distance), bytes.Clone(datagram)})
}

func (s *shaper) release(now time.Time) {
	for len(s.flying) > 0 && !s.flying[0].at.After(now) {
		next := s.flying[0]
		s.flying = s.flying[1:]
		s.deliver(next.at, next.datagram)
	}
}

// shape puts a client behind a slow link, alike in both directions.
func (c *client) shape(bitsPerSecond int, queue, distance time.Duration) {
	perByte := 8 * time.Second / time.Duration(bitsPerSecond)
	c.down = &shaper{perByte: perByte, queue: queue, distance: distance, deliver: c.receive}
	c.up = &shaper{perByte: perByte, queue: queue, distance: distance}
	c.up.deliver = func(_ time.Time, datagram []byte) { c.g.socket.queue(c.addr, datagram) }
	c.g.shapers = append(c.g.shapers, c.up, c.down)
}
