package nightwatch

import (
	"math"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
)

const (
	// playDelay is how far behind its packets a track plays: enough for one to be lost, and the next late.
	playDelay = 0.13
	// guessFor is how long motion carries on past the newest packet.
	guessFor = 0.1
	// maxSlew is how much faster or slower a track may play to keep its delay. It skips beyond skipAt.
	maxSlew = 0.08
	skipAt  = 0.5
	// maxSamples bounds a track that nobody plays, as on the loading screen.
	maxSamples = 32
	// leap is a distance between packets that is travel, not motion.
	leap = 4.0
)

// track plays another game's samples back evenly, by that game's clock, however
// unevenly they arrive. The two clocks need not agree.
type track[T any] struct {
	samples []sample[T]
	head    float64 // the sender's time that is on show
	silence float64 // since the newest sample came
}

type sample[T any] struct {
	sent  float64
	value T
}

func (t *track[T]) reset()      { t.samples = nil }
func (t *track[T]) begun() bool { return len(t.samples) > 0 }

func (t *track[T]) newest() float64 { return t.samples[len(t.samples)-1].sent }

func (t *track[T]) add(sent float64, value T) {
	// The SDK drops a packet that was overtaken, so an earlier time is a new clock.
	if !t.begun() || sent <= t.newest() {
		t.samples, t.head = nil, sent-playDelay
	}
	t.samples = append(t.samples[max(0, len(t.samples)+1-maxSamples):], sample[T]{sent, value})
	t.silence = 0
}

// advance plays dt. What is on show is a part of the way between two samples, and
// age seconds after the first. The part passes 1 while guessing.
func (t *track[T]) advance(dt float64) (from, to T, part, age float64, ok bool) {
	if !t.begun() {
		return from, to, 0, 0, false
	}
	t.silence += dt
	t.head += dt
	if behind := t.newest() + t.silence - playDelay - t.head; math.Abs(behind) > skipAt {
		t.head += behind
	} else {
		t.head += dt * min(max(behind*2, -maxSlew), maxSlew)
	}
	for len(t.samples) > 2 && t.samples[1].sent <= t.head {
		t.samples = t.samples[1:]
	}
	a, b := t.samples[0], t.samples[min(1, len(t.samples)-1)]
	if age = max(0, min(t.head, b.sent+guessFor)-a.sent); b.sent > a.sent {
		part = age / (b.sent - a.sent)
	}
	return a.value, b.value, part, age, true
}

func between(from, to level.Vec, part float64) level.Vec {
	if from.Dist(to) > leap {
		return to
	}
	return from.Add(to.Sub(from).Scale(part))
}

// turn returns the shortest turn from one angle to another.
func turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }
