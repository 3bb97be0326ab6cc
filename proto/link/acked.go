package link

import "time"

// receiveAck settles the datagrams that an ack names, and measures the path by them.
func (c *Conn) receiveAck(body []byte) {
	ranges, delay, ok := parseAck(c.end.ranges[:0], body)
	if !ok || ranges[0].high >= c.history.end() {
		c.violate()
		return
	}
	overtakenBy := c.largestAcked
	if largest := ranges[0].high; largest > c.largestAcked {
		c.largestAcked = largest
		if largest >= c.history.first {
			t := c.tripOf(largest, delay)
			c.rtt.add(t.rtt)
			c.congestion.measured(t)
			c.repeater.restraint.measured(t.now, t.rtt, c.congestion.pacer.inFlight > 0 || c.repeatPlan().copies == 0)
			c.largestSentAt = t.at
		}
	}
	for _, r := range ranges {
		for number := max(r.low, c.history.first); number <= r.high; number++ {
			sent := c.history.at(number)
			if number < overtakenBy && sent.fate <= lost {
				c.cameLate(c.tripOf(number, 0))
			}
			c.markArrived(number, sent)
		}
	}
	if oldest := c.oldestInFlight(); oldest != nil && ranges[0].high == c.largestAcked && c.largestSentAt != 0 {
		jitter := max(3*c.rtt.variation, 3*c.repeater.restraint.jitter, c.rtt.patience)
		c.repeater.misses.notice(c.end.now, min(c.largestSentAt+delay, c.end.now), c.oldest, oldest.at, jitter)
	}
}

// tripOf measures a datagram whose ack has just come, after waiting so long at the peer.
func (c *Conn) tripOf(number uint64, delay time.Duration) trip {
	sent := c.history.at(number)
	return trip{sent, number, c.history.end(), c.end.now, max(0, c.end.now-sent.at-delay)}
}

// cameLate learns from a datagram that a later one overtook. The peer acknowledges such a one at once.
func (c *Conn) cameLate(t trip) {
	c.rtt.wasOvertaken(t.rtt)
	if t.lane == paced {
		c.congestion.pacer.measured(t)
	}
}

func (c *Conn) markArrived(number uint64, sent *sentDatagram) {
	switch sent.fate {
	case inFlight:
		sent.fate = arrived
		c.congestion.settled(c.end.now, sent)
		c.stats.Loss -= c.stats.Loss * lossWeight
		c.repeater.losses.arrived()
	case lost:
		sent.fate = arrived
		c.repeater.losses.wasOnlyLate()
		c.stats.Loss = max(0, c.stats.Loss-lossWeight)
	default:
		return
	}
	c.repeater.misses.settled(number, arrived)
	c.lastAcked, c.waitFrom, c.timeouts = c.end.now, c.end.now, 0
	for _, r := range c.runs.span(sent.firstRun, int(sent.runs)) {
		for i := range uint64(r.count) {
			c.outboxes[r.class].settle(r.first + i)
		}
	}
}
