package ticks

import (
	"bytes"
	"encoding/binary"
	"math"
)

// A match's messages are Unreliable Game messages whose second byte has a bit
// that no game packet's header sets. The first byte is the term.
const (
	marker = 0x40
	gapBit = 0x01
)

// Is tells a match's message from a game packet.
func Is(message []byte) bool { return len(message) >= 2 && message[1]&marker != 0 }

// Pulse is what the host sends each member at the tick rate, whether or not it
// has a new tick. It repeats the last few, so that a lost one stalls nobody.
type Pulse struct {
	Term uint8
	// Next is the first tick that the host has not issued.
	Next int
	// Idle counts the pulses that had no new tick. With Next it gives the time.
	Idle int
	// Late counts the ticks that went without this member's input.
	Late int
	// Waiting is the seats that hold the next tick up.
	Waiting uint64
	// Deltas is Count ticks that end at Next.
	Count  int
	Deltas []byte
}

// Append encodes the pulse.
func (p Pulse) Append(dst []byte) []byte {
	dst = append(dst, p.Term, marker)
	for _, n := range [...]uint64{uint64(p.Next), uint64(p.Idle), uint64(p.Late), p.Waiting, uint64(p.Count)} {
		dst = binary.AppendUvarint(dst, n)
	}
	return append(dst, p.Deltas...)
}

// ParsePulse reads a pulse, but not yet its deltas.
func ParsePulse(message []byte) (Pulse, bool) {
	if !Is(message) {
		return Pulse{}, false
	}
	r := reader{rest: message[2:]}
	p := Pulse{Term: message[0], Next: r.count(), Idle: r.count(), Late: r.count(), Waiting: r.number(), Count: r.count()}
	p.Deltas = r.rest
	return p, !r.failed && p.Count <= p.Next
}

// Report is what a member sends at the tick rate: every input of theirs that is
// not yet confirmed.
type Report struct {
	Term uint8
	// Have is the first tick that the member lacks. Gap says that the pulses no
	// longer repeat it.
	Have int
	Gap  bool
	// Seats lists those that each input is for, and Size is one seat's share of it.
	Seats []byte
	Size  int
	// Runs holds the inputs from tick First on, as AppendRun writes them.
	First int
	Runs  []byte
}

// Append encodes the report.
func (r Report) Append(dst []byte) []byte {
	flags := byte(marker)
	if r.Gap {
		flags |= gapBit
	}
	dst = append(dst, r.Term, flags)
	for _, n := range [...]int{r.Have, r.First, r.Size, len(r.Seats)} {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	return append(append(dst, r.Seats...), r.Runs...)
}

// AppendRun adds one tick's input. A run is a count and an input, so an input
// that stays the same costs nothing more.
func AppendRun(runs, input []byte) []byte {
	if at := len(runs) - len(input) - 1; at >= 0 && runs[at] < math.MaxUint8 && bytes.Equal(runs[at+1:], input) {
		runs[at]++
		return runs
	}
	return append(append(runs, 1), input...)
}

// ParseReport reads a report, and checks that its runs are whole.
func ParseReport(message []byte) (Report, bool) {
	if !Is(message) {
		return Report{}, false
	}
	r := reader{rest: message[2:]}
	report := Report{Term: message[0], Gap: message[1]&gapBit != 0, Have: r.count(), First: r.count(), Size: r.count()}
	seats := r.count()
	if r.failed || seats > len(r.rest) || report.Size > MaxInput {
		return Report{}, false
	}
	report.Seats, report.Runs = r.rest[:seats], r.rest[seats:]
	return report, len(report.Runs)%(1+seats*report.Size) == 0
}

// Ticks counts the ticks that the report has an input for.
func (r Report) Ticks() (count int) {
	for at := 0; at < len(r.Runs); at += 1 + len(r.Seats)*r.Size {
		count += int(r.Runs[at])
	}
	return count
}

// Inputs yields each tick, and the input of all the report's seats for it.
func (r Report) Inputs(yield func(tick int, input []byte) bool) {
	tick, width := r.First, len(r.Seats)*r.Size
	for rest := r.Runs; len(rest) > 0; rest = rest[1+width:] {
		for range rest[0] {
			if !yield(tick, rest[1:1+width]) {
				return
			}
			tick++
		}
	}
}

// reader reads varints, and remembers a failure.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) count() int {
	n := r.number()
	r.failed = r.failed || n >= MaxTick
	return int(n % MaxTick)
}
