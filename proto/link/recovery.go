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

// recovery keeps each piece until it is acknowledged. It follows the sent datagrams, and queues the pieces of lost ones again.
type recovery struct {
	clock    *clock
	atServer bool
	outboxes [classCount]outbox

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
	loss       float64 // as in Stats
	lastAcked  instant // when an ack last brought news
	lastAsked  instant // when a datagram last left that asks for an ack
	waitFrom   instant // the last ack that brought news, or the last timeout
	timeouts   int     // in a row
	probes     int     // datagrams that may now leave whatever the limits say
}

func newRecovery(clock *clock, atServer bool) recovery {
	r := recovery{clock: clock, atServer: atServer, lastAcked: clock.now, oldest: 1, rtt: newRoundTrip(), congestion: newCongestion()}
	r.history.first = 1 // so that zero can mean no datagram
	return r
}

// release frees the memory of a link that has ended, and keeps its figures.
func (r *recovery) release() {
	*r = recovery{clock: r.clock, rtt: r.rtt, loss: r.loss, lastAcked: r.lastAcked}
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
func (r *recovery) track(d *draft, l lane, size int) {
	sent := sentDatagram{
		at: r.clock.now, size: uint16(size), fate: untracked,
		firstRun: r.runsClaimed, runs: uint16(r.runs.end() - r.runsClaimed),
	}
	r.runsClaimed = r.runs.end()
	if d.wantsAck {
		sent.fate, sent.lane = inFlight, l
		r.lastAsked = sent.at
		r.congestion.sent(d.number, &sent)
	}
	r.history.push(sent)
}

func (r *recovery) markLost(number uint64) {
	sent := r.history.at(number)
	sent.fate = lost
	r.congestion.settled(r.clock.now, sent)
	r.loss += (1 - r.loss) * lossWeight
	r.repeater.misses.settled(number, lost)
	r.repeater.losses.lost(r.clock.now, sent.at, r.followsLoss(number))
	if r.loss > swampedAt {
		r.repeater.restraint.backOff(r.clock.now)
		r.repeater.losses = losses{} // they say nothing about the path
	}
	for _, carried := range r.runs.span(sent.firstRun, int(sent.runs)) {
		for number := carried.first; number < carried.first+uint64(carried.count); number++ {
			if p := r.outboxes[carried.class].unacked(number); p != nil && !p.lost {
				p.lost = true
				r.resends[p.lane].push(pieceName{number, carried.class})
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
func (r *recovery) detectLoss() {
	for r.lossDeadline() <= r.clock.now {
		if r.oldest < r.largestAcked {
			r.markLost(r.oldest)
		} else {
			r.timeOut()
		}
	}
}

// timeOut answers silence. That may be a queue or an outage, so it gives up on
// overdue datagrams only until it has something to resend. The ack of a probe
// will tell the fate of the rest.
func (r *recovery) timeOut() {
	overdue := r.clock.now - r.rtt.timeout(r.timeouts)
	for sent := r.oldestInFlight(); sent != nil && sent.at <= overdue; sent = r.oldestInFlight() {
		r.markLost(r.oldest)
		if sent.runs > 0 {
			break
		}
	}
	r.timeouts++
	r.waitFrom, r.probes = r.clock.now, probesPerTimeout
}

// forgetSettled drops the records that no ack can still need.
func (r *recovery) forgetSettled() {
	for r.history.len() > 0 {
		sent := r.history.front()
		if r.history.len() > maxHistory {
			if sent.fate == inFlight {
				r.markLost(r.history.first)
			}
		} else if r.mayBeAcked(sent) {
			break
		}
		r.runs.drop(int(sent.runs))
		r.history.drop(1)
	}
	r.oldest = max(r.oldest, r.history.first)
}

// mayBeAcked reports whether an ack for the oldest record would still be of use.
func (r *recovery) mayBeAcked(oldest *sentDatagram) bool {
	switch oldest.fate {
	case inFlight:
		return true
	case lost:
		return r.clock.now-oldest.at < lostMemory
	default:
		return false
	}
}
