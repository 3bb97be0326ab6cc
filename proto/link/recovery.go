package link

import "time"

const (
	// lostMemory is how long a datagram given up for lost is remembered, so
	// that a late ack still spares the resend and corrects the round trip.
	lostMemory = 3 * time.Second
	// maxHistory bounds the record of sent datagrams against a peer that never
	// acknowledges. It is several full windows.
	maxHistory = 4096
	// probesPerTimeout is two so that one more loss does not cost another wait.
	probesPerTimeout = 2
	// lossWeight makes Stats.Loss follow about the last second of a hunt.
	lossWeight = 1.0 / 64
)

type fate uint8

const (
	inFlight fate = iota
	lost
	arrived
	untracked // it asked for no ack
)

// sentDatagram is what is remembered of a datagram until its fate is known.
type sentDatagram struct {
	at       instant
	firstRun uint64 // position in recovery.runs
	total    uint32 // congestion.total once it had left
	runs     uint16
	size     uint16
	lane     lane
	fate     fate
	alone    bool // no transfer or burst was in flight ahead of it
}

// run is consecutive pieces of one class that rode in one datagram.
type run struct {
	first uint64
	count uint16
	class Class
}

// pieceName finds a piece in a link's outboxes.
type pieceName struct {
	number uint64
	class  Class
}

// recovery follows sent datagrams, and queues the pieces of lost ones again.
type recovery struct {
	history       queue[sentDatagram] // a position is a datagram's number
	runs          queue[run]
	runsClaimed   uint64 // runs from here on belong to the datagram being filled
	oldest        uint64 // no datagram before it is in flight
	largestAcked  uint64
	largestSentAt instant
	resends       [laneCount]queue[pieceName]

	rtt        roundTrip
	congestion congestion
	repeater   repeater
	waitFrom   instant // the last ack that brought news, or the last timeout
	timeouts   int     // in a row
	probes     int     // datagrams that may now leave whatever the limits say
}

func newRecovery() recovery {
	r := recovery{oldest: 1, rtt: newRoundTrip(), congestion: newCongestion()}
	r.history.first = 1 // so that zero can mean no datagram
	return r
}

// carried notes that the datagram being filled holds a piece.
func (r *recovery) carried(class Class, number uint64) {
	if r.runs.end() > r.runsClaimed {
		last := r.runs.at(r.runs.end() - 1)
		if last.class == class && last.first+uint64(last.count) == number {
			last.count++
			return
		}
	}
	r.runs.push(run{first: number, count: 1, class: class})
}

// track records a datagram as it leaves.
func (c *Conn) track(d *draft, l lane, size int) {
	sent := sentDatagram{
		at: c.end.now, size: uint16(size), fate: untracked,
		firstRun: c.runsClaimed, runs: uint16(c.runs.end() - c.runsClaimed),
	}
	c.runsClaimed = c.runs.end()
	if d.wantsAck {
		sent.fate, sent.lane = inFlight, l
		c.lastAsked = sent.at
		c.congestion.sent(d.number, &sent)
	}
	c.history.push(sent)
}

func (c *Conn) markLost(number uint64) {
	sent := c.history.at(number)
	sent.fate = lost
	c.congestion.settled(c.end.now, sent)
	c.stats.Loss += (1 - c.stats.Loss) * lossWeight
	c.repeater.misses.settled(number, lost)
	c.repeater.losses.lost(c.end.now, sent.at, c.followsLoss(number))
	if c.stats.Loss > swampedAt {
		c.repeater.restraint.backOff(c.end.now)
		c.repeater.losses = losses{} // they say nothing about the path
	}
	for _, r := range c.runs.span(sent.firstRun, int(sent.runs)) {
		for number := r.first; number < r.first+uint64(r.count); number++ {
			if p := c.outboxes[r.class].unacked(number); p != nil && !p.lost {
				p.lost = true
				c.resends[p.lane].push(pieceName{number, r.class})
			}
		}
	}
}

// followsLoss reports whether the last datagram before this one that asked for an ack was lost.
func (r *recovery) followsLoss(number uint64) bool {
	for number--; number >= r.history.first; number-- {
		if fate := r.history.at(number).fate; fate != untracked {
			return fate == lost
		}
	}
	return false
}

// oldestInFlight returns the oldest datagram that still awaits an ack, or nil.
func (r *recovery) oldestInFlight() *sentDatagram {
	for ; r.oldest < r.history.end(); r.oldest++ {
		if sent := r.history.at(r.oldest); sent.fate == inFlight {
			return sent
		}
	}
	return nil
}

// lossDeadline returns when the oldest datagram in flight will count as lost.
func (r *recovery) lossDeadline() instant {
	sent := r.oldestInFlight()
	switch {
	case sent == nil:
		return never
	case r.oldest < r.largestAcked:
		return sent.at + r.rtt.overtakenAfter()
	default:
		return max(sent.at, r.waitFrom) + r.rtt.timeout(r.timeouts)
	}
}

// detectLoss gives up on the datagrams whose time has run out.
func (c *Conn) detectLoss() {
	for c.lossDeadline() <= c.end.now {
		if c.oldest < c.largestAcked {
			c.markLost(c.oldest)
		} else {
			c.timeOut()
		}
	}
}

// timeOut answers silence. That may be a queue or an outage, so it gives up on
// overdue datagrams only until it has something to resend. The ack of a probe
// will tell the fate of the rest.
func (c *Conn) timeOut() {
	overdue := c.end.now - c.rtt.timeout(c.timeouts)
	for sent := c.oldestInFlight(); sent != nil && sent.at <= overdue; sent = c.oldestInFlight() {
		c.markLost(c.oldest)
		if sent.runs > 0 {
			break
		}
	}
	c.timeouts++
	c.waitFrom, c.probes = c.end.now, probesPerTimeout
}

// forgetSettled drops the records that no ack can still need.
func (c *Conn) forgetSettled() {
	for c.history.len() > 0 {
		sent := c.history.front()
		if c.history.len() > maxHistory {
			if sent.fate == inFlight {
				c.markLost(c.history.first)
			}
		} else if c.mayBeAcked(sent) {
			break
		}
		c.runs.drop(int(sent.runs))
		c.history.drop(1)
	}
	c.oldest = max(c.oldest, c.history.first)
}

// mayBeAcked reports whether an ack for the oldest record would still be of use.
func (c *Conn) mayBeAcked(oldest *sentDatagram) bool {
	switch oldest.fate {
	case inFlight:
		return true
	case lost:
		return c.end.now-oldest.at < lostMemory
	default:
		return false
	}
}
