package link

import "time"

const (
	// firstWindow may always be in flight, so that a lost datagram shows as a gap.
	// A smaller window only spaces the datagrams out.
	firstWindow = 2 * MaxDatagram
	minWindow   = MaxDatagram
	// With a window up to smallWindow the queue comes and goes with each datagram,
	// so the least round trip misses it. The mean is then held to meanDelay.
	smallWindow = 4 * MaxDatagram
	meanDelay   = 45 * time.Millisecond
	// localWindow is the window's limit on a path with no delay to speak of.
	// It fits a default socket buffer, whose overflow no delay would announce.
	localWindow = 64 << 10
	// maxWindow and maxRate, in bytes a second, limit it on longer paths.
	maxWindow = 1 << 20
	maxRate   = 16 << 20

	// maxBurst is what the urgent lane may have in flight: a burst just short
	// of a backlog, with its headers.
	maxBurst = 80 << 10
	// minBurst still carries a hunt's ordinary traffic on a congested path.
	minBurst = 4 * MaxDatagram

	// targetDelay is the queueing that the paced lane may cause: above a home
	// connection's jitter, below a frame at 30 Hz.
	targetDelay = 25 * time.Millisecond
	// congestedDelay is queueing that the paced lane alone does not cause.
	congestedDelay = 150 * time.Millisecond
	// roundSamples is how many round trips are measured for each decision. The
	// least of them shows the queue rather than the jitter.
	roundSamples = 4
	// baseLife is how long the empty path's round trip is believed.
	baseLife = 10 * time.Second
)

// congestion decides how much each lane may have in flight. It goes by delay,
// because a VPN over Wi-Fi loses datagrams without being full, and because
// loss comes only after a queue has already delayed the game.
type congestion struct {
	limit     [laneCount]int
	inFlight  [laneCount]int
	hasQueued bool    // the path has been full before, so the window no longer doubles
	paceAt    instant // when the paced lane may next send

	base   time.Duration // the round trip with no queue
	baseAt instant
	// While draining, the paced lane waits so that base can be measured afresh,
	// by a datagram numbered drainedFrom or later.
	draining    bool
	drainedFrom uint64

	round   round
	overrun overrun
}

// round gathers the evidence for one change of the limits.
type round struct {
	from       uint64 // first datagram sent under the present limits
	least, sum time.Duration
	samples    int
	held       bool // the paced lane had more to send
}

func newCongestion() congestion {
	return congestion{
		limit:   [laneCount]int{urgent: maxBurst, paced: firstWindow},
		base:    never,
		overrun: overrun{ceiling: maxWindow},
	}
}

// hasRoom reports whether the lane's limit allows another datagram.
func (c *congestion) hasRoom(l lane) bool {
	return c.inFlight[l]+MaxDatagram <= max(c.limit[l], firstWindow) && (l == urgent || !c.draining)
}

func (c *congestion) sent(now instant, number uint64, l lane, size int, rtt time.Duration) {
	if c.draining && c.drainedFrom == 0 && c.inFlight[paced] == 0 {
		c.drainedFrom = number
	}
	if l == paced && c.inFlight[paced] == 0 && !c.round.held {
		c.round = round{from: number} // what was measured before a transfer says nothing of it
	}
	c.inFlight[l] += size
	if l == paced {
		// Spread a window over two thirds of a round trip, and let a driver
		// that woke late catch up by a little. A small one gets neither.
		spread, slack := rtt*2/3, max(timerSlack, rtt/4)
		if c.limit[paced] <= smallWindow && c.hasQueued {
			spread, slack = rtt, timerSlack
		}
		c.paceAt = max(c.paceAt, now-slack) + spread*time.Duration(size)/time.Duration(c.limit[paced])
	}
}

// settled takes a datagram out of flight, once its fate has been set.
func (c *congestion) settled(now instant, sent *sentDatagram) {
	c.inFlight[sent.lane] -= int(sent.size)
	if sent.lane == paced {
		c.overrun.settled(now, sent, c.limit[paced])
		c.limit[paced] = min(c.limit[paced], c.overrun.ceiling)
	}
}

// measured takes the round trip of datagram number; next is the first unsent.
func (c *congestion) measured(now instant, rtt time.Duration, number, next uint64) {
	drained := c.drainedFrom != 0 && number >= c.drainedFrom
	if rtt <= c.base || drained {
		c.base, c.baseAt = rtt, now
		c.drainedFrom = 0
	}
	if c.draining {
		c.round = round{from: next} // a queue emptied on purpose is no reason to grow
	}
	c.draining = now-c.baseAt > baseLife
	if number < c.round.from {
		return
	}
	if c.round.samples == 0 || rtt < c.round.least {
		c.round.least = rtt
	}
	c.round.samples++
	c.round.sum += rtt
	if c.round.samples == roundSamples {
		c.adjust(max(c.round.least, c.base))
		c.round = round{from: next}
	}
}

func (c *congestion) adjust(rtt time.Duration) {
	delay := rtt - c.base
	if delay > congestedDelay {
		c.limit[urgent] = max(minBurst, c.limit[urgent]/2)
	} else {
		c.limit[urgent] = min(maxBurst, c.limit[urgent]*2)
	}

	// On a slow path one datagram alone takes longer than targetDelay, so the
	// queue is judged by its bytes as well.
	window := c.limit[paced]
	queued := int(time.Duration(window) * delay / max(rtt, 1))
	var mean time.Duration
	if window <= smallWindow {
		mean = c.round.sum/roundSamples - c.base
	}
	switch {
	case delay > targetDelay && queued > 3*MaxDatagram/2:
		window -= min(window, queued) / 2
		c.hasQueued = true
	case !c.round.held: // an unused window has proved nothing
	case mean > meanDelay:
		window -= window / 4
		c.hasQueued = true
	case mean > meanDelay*3/4:
	case mean > targetDelay:
		window += window / 16
	case delay < targetDelay/4 && !c.hasQueued:
		window *= 2
	case delay < targetDelay/2:
		window += window / 4
	case delay < targetDelay:
		window += min(MaxDatagram, window/4)
	case queued < MaxDatagram/2:
		window += MaxDatagram / 4
	}
	ceiling := min(max(localWindow, int(c.base.Seconds()*maxRate)), c.overrun.ceiling)
	c.limit[paced] = min(max(minWindow, window), ceiling)
}

// forgetPath starts over on a new path. What is in flight stays counted.
func (c *congestion) forgetPath() {
	inFlight := c.inFlight
	*c = newCongestion()
	c.inFlight = inFlight
}
