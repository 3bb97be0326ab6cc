package link

import "time"

const (
	// maxBurst is what the urgent lane may have in flight: a burst just short
	// of a backlog, with its headers.
	maxBurst = 80 << 10
	// minBurst still carries a hunt's ordinary traffic on a congested path.
	minBurst = 4 * MaxDatagram
	// congestedDelay is queueing that the paced lane alone does not cause.
	congestedDelay = 150 * time.Millisecond
	// burstSamples is how many round trips are measured for each decision. The
	// least of them shows the queue rather than the jitter.
	burstSamples = 4
	// leastLife is how long the quickest round trip is believed.
	leastLife = 10 * time.Second
	// ipOverhead is what IPv4 and UDP add to a datagram, which a slow path must carry too.
	ipOverhead = 28
)

// congestion decides what each lane may send. It goes by delay, because a VPN
// over Wi-Fi loses datagrams without being full, and because loss comes only
// after a queue has already delayed the game.
type congestion struct {
	total uint32 // bytes sent by both lanes, with ipOverhead; it wraps around
	burst burstLimit
	pacer pacer
}

func newCongestion() congestion {
	return congestion{burst: burstLimit{bytes: maxBurst, base: never}, pacer: newPacer()}
}

// hasRoom reports whether the lane's limit allows another datagram.
func (c *congestion) hasRoom(l lane) bool {
	if l == paced {
		return c.pacer.hasRoom()
	}
	return c.burst.inFlight+MaxDatagram <= c.burst.bytes
}

// sent puts a datagram that asks for an ack in flight.
func (c *congestion) sent(number uint64, sent *sentDatagram) {
	sent.alone = c.pacer.inFlight == 0 && c.burst.inFlight <= minBurst && (sent.lane == paced || sent.size < MaxDatagram/2)
	c.total += uint32(sent.size) + ipOverhead
	if sent.total = c.total; sent.lane == urgent {
		c.burst.inFlight += int(sent.size)
	}
	c.pacer.sent(number, sent)
}

// settled takes a datagram out of flight, once its fate has been set.
func (c *congestion) settled(now instant, sent *sentDatagram) {
	if sent.lane == paced {
		c.pacer.settled(now, sent)
	} else {
		c.burst.inFlight -= int(sent.size)
	}
}

// trip is one measured round trip.
type trip struct {
	*sentDatagram
	number uint64
	next   uint64 // the first number not yet sent
	now    instant
	rtt    time.Duration
}

func (c *congestion) measured(t trip) {
	c.burst.measured(t)
	c.pacer.measured(t)
}

// forgetPath starts over on a new path. What is in flight stays counted.
func (c *congestion) forgetPath() {
	fresh := newCongestion()
	fresh.total, fresh.burst.inFlight, fresh.pacer.inFlight = c.total, c.burst.inFlight, c.pacer.inFlight
	fresh.pacer.baseline = c.pacer.baseline // the best guess, until a train shows another
	*c = fresh
}

// burstLimit is what the urgent lane may have in flight.
type burstLimit struct {
	bytes, inFlight int
	base            time.Duration // the round trip with no queue
	baseAt          instant

	from    uint64 // first datagram sent under the present limit
	least   time.Duration
	samples int
}

func (b *burstLimit) measured(t trip) {
	if t.rtt <= b.base || t.now-b.baseAt > leastLife {
		b.base, b.baseAt = t.rtt, t.now
	}
	if t.number < b.from {
		return
	}
	if b.samples == 0 || t.rtt < b.least {
		b.least = t.rtt
	}
	if b.samples++; b.samples < burstSamples {
		return
	}
	if b.least-b.base > congestedDelay {
		b.bytes = max(minBurst, b.bytes/2)
	} else {
		b.bytes = min(maxBurst, b.bytes*2)
	}
	b.from, b.samples = t.next, 0
}
