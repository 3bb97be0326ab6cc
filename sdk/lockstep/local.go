package lockstep

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/ticks"
)

// maxLag is the longest pause that a local game makes up for.
const maxLag = 250 * time.Millisecond

// Local returns a session for the players at this PC, with no host. They have
// the first seats. A zero in setup takes a default: as many seats as
// config.Seats, 2 bytes to an input and 30 ticks a second, as in a profile.
func Local[G Game](config Config[G], setup Setup) (*Session[G], error) {
	if setup.Seats == 0 {
		setup.Seats = max(config.Seats, 1)
	}
	if setup.InputSize == 0 {
		setup.InputSize = 2
	}
	if setup.TickRate == 0 {
		setup.TickRate = 30
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	s, err := newSession(config, setup)
	if err != nil {
		return nil, err
	}
	s.status.Phase = Playing
	for seat := range setup.Seats {
		s.status.Holders = append(s.status.Holders, -1)
		if seat < s.config.Seats {
			s.status.Seats, s.status.Holders[seat] = append(s.status.Seats, seat), 0
		}
	}
	s.source = &local[G]{Session: s, row: s.format().NewRow()}
	s.begin(s.newGame(), 0)
	return s, nil
}

// local confirms each tick itself, as its time comes.
type local[G Game] struct {
	*Session[G]
	row      ticks.Row
	lastTick time.Time
}

func (l *local[G]) frame() (now time.Time, taken bool) {
	now = l.config.Now()
	interval := ticks.Interval(l.status.Setup.TickRate)
	if since := now.Sub(l.lastTick); l.lastTick.IsZero() || since < 0 {
		l.lastTick = now
	} else if since > interval+maxLag {
		l.lastTick = now.Add(-interval - maxLag)
	}
	l.place(&l.row, l.live)
	for ; now.Sub(l.lastTick) >= interval; l.lastTick = l.lastTick.Add(interval) {
		l.update(l.row)
		taken = true
	}
	l.predict(&l.row, 1, func(int) []byte { return l.live })
	l.status.Alpha = float64(now.Sub(l.lastTick)) / float64(interval)
	return now, taken
}
