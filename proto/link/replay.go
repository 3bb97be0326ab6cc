package link

// replaySpan is how many datagram numbers are remembered: more than a full
// window of datagrams, so that mere reordering never looks like a replay.
const replaySpan = 2048

// replayWindow lets each datagram number through once.
type replayWindow struct {
	largest uint64
	seen    [replaySpan / 64]uint64
}

// admit reports whether number is new, and remembers it. Only authentic
// datagrams may be offered, or a forger could push the window ahead.
func (w *replayWindow) admit(number uint64) bool {
	if number == 0 || number+replaySpan <= w.largest {
		return false
	}
	if number > w.largest+replaySpan {
		*w = replayWindow{largest: number}
	}
	for w.largest < number {
		w.largest++
		word, bit := w.locate(w.largest)
		*word &^= bit
	}
	word, bit := w.locate(number)
	fresh := *word&bit == 0
	*word |= bit
	return fresh
}

func (w *replayWindow) locate(number uint64) (word *uint64, bit uint64) {
	return &w.seen[number%replaySpan/64], 1 << (number % 64)
}
