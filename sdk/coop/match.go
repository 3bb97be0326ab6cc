package coop

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/sdk/internal/line"
)

// maxUntaken bounds what waits for a lockstep session: minutes of pulses.
const maxUntaken = 8192

// match holds what has been polled for a lockstep session.
type match struct {
	open            bool
	spell           int
	arrivals, taken []line.Arrival
	pulses, spent   []byte
}

// newSpell drops what belonged to the last one.
func (m *match) newSpell() {
	m.spell++
	m.arrivals, m.pulses = m.arrivals[:0], m.pulses[:0]
}

func (m *match) add(at time.Time, pulse []byte, message *pb.ToPlayer) {
	if !m.open {
		return
	}
	if len(m.arrivals) >= maxUntaken {
		m.newSpell()
	}
	start := len(m.pulses)
	m.pulses = append(m.pulses, pulse...)
	m.arrivals = append(m.arrivals, line.Arrival{At: at, Pulse: m.pulses[start:], Message: message})
}

// MatchLine is for sdk/lockstep, which is how a game plays a match.
func (c *Client) MatchLine() line.Line {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.match.open = true
	return matchLine{c}
}

type matchLine struct{ c *Client }

func (l matchLine) Rules() *Profile { return l.c.config.Profile }

func (l matchLine) State() line.State {
	l.c.mu.Lock()
	defer l.c.mu.Unlock()
	state := line.State{Now: l.c.platform.Now(), Hunt: l.c.hunt.id}
	if l.in(l.c.match.spell) {
		state.Spell, state.RTT = l.c.match.spell, l.c.conn.Stats().RTT
	}
	return state
}

func (l matchLine) in(spell int) bool {
	return l.c.linked() && l.c.hunt.current && spell == l.c.match.spell
}

func (l matchLine) Take() []line.Arrival {
	l.c.mu.Lock()
	defer l.c.mu.Unlock()
	m := &l.c.match
	clear(m.taken)
	m.taken, m.arrivals = m.arrivals, m.taken[:0]
	m.spent, m.pulses = m.pulses, m.spent[:0]
	return m.taken
}

func (l matchLine) Report(spell int, message []byte) {
	l.c.mu.Lock()
	defer l.c.mu.Unlock()
	if l.in(spell) {
		_ = l.c.conn.Send(link.Unreliable, nil, message) // the next report repeats it
	}
}

func (l matchLine) Say(spell int, m *pb.ToHost) {
	l.c.mu.Lock()
	defer l.c.mu.Unlock()
	if l.in(spell) {
		l.c.sayOrRelink(m)
	}
}

func (l matchLine) SayInBulk(spell int, m *pb.ToHost) {
	l.c.mu.Lock()
	defer l.c.mu.Unlock()
	if l.in(spell) {
		l.c.sayInBulk(m)
	}
}
