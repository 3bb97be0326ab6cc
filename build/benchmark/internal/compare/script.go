package compare

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	// firstLossDelay is that of each leg, with no jitter.
	firstLossDelay = 20 * ms
	// lossesApart lets a team mend one loss before its next.
	lossesApart = 500 * ms
	// clearance keeps teammates' frames away from one that is lost, so that
	// the first large datagram on a downlink can only be that one.
	clearance = 4 * ms
)

// loss is the one datagram that a player's link loses, which carries a frame of the enemy
// owner's. The owner loses it going up, and a teammate going down.
type loss struct {
	player int
	// delay is that of the frame's first message, in ms. The tally writes it.
	delay float64
}

// frameID is a frame's time and its player.
type frameID struct {
	at     time.Duration
	player int
}

// script has a loss for each link, or is empty.
type script map[frameID]*loss

// newScript has a team's links lose one after another within a spell, each team beginning with another seat.
func newScript(frames []workload.Frame, teams int, from, length time.Duration) (script, error) {
	s := script{}
	for team := range teams {
		sent := slices.DeleteFunc(slices.Clone(frames), func(f workload.Frame) bool {
			return f.Player/workload.TeamSize != team || len(f.Messages) == 0
		})
		earliest := from + lossesApart*time.Duration(team)/time.Duration(teams)
		for turn := range workload.TeamSize {
			i := slices.IndexFunc(sent, func(f workload.Frame) bool { return f.At >= earliest && losable(f, sent) })
			if i < 0 || sent[i].At >= from+length {
				return nil, fmt.Errorf("team %d has too few frames to lose", team)
			}
			s[frameID{sent[i].At, sent[i].Player}] = &loss{player: sent[i].Player + (team+turn)%workload.TeamSize}
			earliest = sent[i].At + lossesApart
		}
	}
	return s, nil
}

// losable picks, among a team's frames, the owner's with only reliable messages, which every peer sends in one datagram.
func losable(f workload.Frame, team []workload.Frame) bool {
	return f.Player%workload.TeamSize == 0 &&
		!slices.ContainsFunc(f.Messages, func(m workload.Message) bool { return !m.Reliable }) &&
		!slices.ContainsFunc(team, func(other workload.Frame) bool { return other.Player != f.Player && (other.At-f.At).Abs() < clearance })
}

func (l *loss) up() bool { return l.player%workload.TeamSize == 0 }

// before is called just before any frame is sent.
func (s script) before(frame workload.Frame, r *rig) {
	l := s[frameID{frame.At, frame.Player}]
	if l == nil {
		return
	}
	link, size := r.links[l.player], len(frame.Messages)*workload.MessageSize
	if l.up() {
		link.Up.DropOne(time.Now(), size)
		r.tally.watchNext(l.player+1, &l.delay)
	} else {
		link.Down.DropOne(time.Now().Add(firstLossDelay), size)
		r.tally.watchNext(l.player, &l.delay)
	}
}

// delays are those on each leg. Call it once every reliable message has arrived.
func (s script) delays(links []proxy.Link) (up, down []float64, err error) {
	for _, l := range s {
		switch link := links[l.player]; {
		case link.Up.Waiting() || link.Down.Waiting():
			return nil, nil, errors.New("a datagram that was to be lost never came")
		case l.up():
			up = append(up, l.delay)
		default:
			down = append(down, l.delay)
		}
	}
	return up, down, nil
}
