package workload

import (
	"math/rand/v2"
	"time"
)

// Hit is a reliable message from one seat to another.
func Hit(to int) Message { return Message{Channel: hitOnPlayer, Reliable: true, To: 1 << to} }

const (
	hitOnPlayer = 0x14
	// Lone first sends more often for a while, so that each library has learnt its round trip.
	lively    = 2 * time.Second
	livelyGap = 80 * time.Millisecond
)

// Lone is Schedule for teams that soon send next to nothing: seat 0 sends its teammates one
// reliable message every gap ± a fifth. A team's frames share one phase.
func Lone(seed uint64, teams int, length, gap time.Duration) []Frame {
	var frames []Frame
	for team := range teams {
		random := rand.New(rand.NewPCG(seed, uint64(team)))
		next := time.Duration(random.Int64N(int64(livelyGap)))
		for at := time.Duration(random.Int64N(int64(FrameTime))); at < length; at += FrameTime {
			for seat := range TeamSize {
				frame := Frame{At: at, Player: team*TeamSize + seat}
				if seat == 0 && at >= next {
					frame.Messages = []Message{{Channel: hitOnPlayer, Reliable: true, To: teammates(seat)}}
				}
				frames = append(frames, frame)
			}
			if at >= next && at < lively {
				next += livelyGap
			} else if at >= next {
				next += gap*4/5 + time.Duration(random.Int64N(int64(gap*2/5)))
			}
		}
	}
	return inOrder(frames)
}
