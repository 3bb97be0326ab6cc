package link

import (
	"encoding/binary"
	"slices"
	"time"
)

const (
	// maxAckRanges covers a burst of 300 datagrams at 25% loss.
	maxAckRanges = 64
	// ackRepeats is how many acks name each datagram. At 25% loss, one in a
	// thousand then goes unheard and is resent for nothing.
	ackRepeats = 5
	// ackAtOnceBytes makes every full datagram earn a prompt ack, which is the
	// clock of a transfer.
	ackAtOnceBytes = 1000
	// ackAfterBytes is the most that smaller datagrams wait for.
	ackAfterBytes = 4000
	// promptFor is how long after a repeat every new piece is acknowledged at once,
	// so that an impatient peer can tell a burst of loss from an ack that waits for a ride.
	promptFor = 250 * time.Millisecond
)

// numberRange is the datagram numbers from low to high, both included.
type numberRange struct{ low, high uint64 }

// acker remembers which datagrams to acknowledge, and by when.
type acker struct {
	ranges      []numberRange // rising, with a gap between each two
	largest     uint64
	largestAt   instant
	due         instant // never while no ack is owed
	owedBytes   int
	promptUntil instant
	patient     bool // the peer has said that it does without those
	stream      cadence
	told        [ackRepeats - 1]uint64 // the largest number in each recent ack, oldest first
}

// record notes a datagram that was taken in whole.
func (a *acker) record(now instant, number uint64, size int, wanted bool) {
	if number > a.largest {
		a.largest, a.largestAt = number, now
	} else {
		for i := range a.told {
			a.told[i] = min(a.told[i], number-1)
		}
	}
	a.insert(number)
	if !wanted {
		return
	}
	a.owedBytes += size
	a.due = min(a.due, now+maxAckDelay)
	if size >= ackAtOnceBytes || a.owedBytes >= ackAfterBytes {
		a.due = now
	}
}

// deadline returns when an ack must leave.
func (a *acker) deadline() instant { return min(a.due, a.stream.deadline()) }

func (a *acker) insert(number uint64) {
	above := len(a.ranges)
	for above > 0 && a.ranges[above-1].low > number {
		above--
	}
	joinsBelow := above > 0 && a.ranges[above-1].high+1 == number
	joinsAbove := above < len(a.ranges) && a.ranges[above].low == number+1
	switch {
	case joinsBelow && joinsAbove:
		a.ranges[above-1].high = a.ranges[above].high
		a.ranges = slices.Delete(a.ranges, above, above+1)
	case joinsBelow:
		a.ranges[above-1].high = number
	case joinsAbove:
		a.ranges[above].low = number
	default:
		a.ranges = slices.Insert(a.ranges, above, numberRange{number, number})
		if len(a.ranges) > maxAckRanges {
			a.ranges = slices.Delete(a.ranges, 0, 1)
		}
	}
}

// appendAck appends the body of the ack that is owed, and settles the debt.
func (a *acker) appendAck(out []byte, now instant) []byte {
	out = binary.AppendUvarint(out, a.largest)
	out = binary.AppendUvarint(out, uint64((now-a.largestAt)/ackDelayUnit))
	for i, r := range slices.Backward(a.ranges) {
		if i+1 < len(a.ranges) {
			out = binary.AppendUvarint(out, a.ranges[i+1].low-r.high-2)
		}
		out = binary.AppendUvarint(out, r.high-r.low)
	}
	a.due, a.owedBytes = never, 0
	a.stream.acked(now)

	// The largest always stays, because every ack starts from it.
	floor := min(a.told[0], a.largest-1)
	copy(a.told[:], a.told[1:])
	a.told[len(a.told)-1] = a.largest
	a.ranges = slices.DeleteFunc(a.ranges, func(r numberRange) bool { return r.high <= floor })
	a.ranges[0].low = max(a.ranges[0].low, floor+1)
	return out
}

// parseAck reads an ack's body, and appends its ranges to out, highest first.
func parseAck(out []numberRange, body []byte) (ranges []numberRange, delay time.Duration, ok bool) {
	high, body, ok := cutVarint(body)
	if !ok {
		return nil, 0, false
	}
	units, body, ok := cutVarint(body)
	if !ok {
		return nil, 0, false
	}
	delay = time.Duration(min(units, uint64(GoneAfter/ackDelayUnit))) * ackDelayUnit
	for len(out) < maxAckRanges {
		var extent, gap uint64
		if extent, body, ok = cutVarint(body); !ok || extent >= high {
			break
		}
		low := high - extent
		out = append(out, numberRange{low, high})
		if len(body) == 0 {
			return out, delay, true
		}
		if gap, body, ok = cutVarint(body); !ok || low < 2 || gap >= low-2 {
			break
		}
		high = low - gap - 2
	}
	return nil, 0, false
}
