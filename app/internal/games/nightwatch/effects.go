package nightwatch

import (
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/scene"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// How many seconds an effect and a speech stay in the frame.
const (
	effectTime = 1.0
	speechTime = 6.0
)

type effects struct {
	live   []*effect
	lastID int
}

type effect struct {
	scene.Effect
	began float64
}

func (e *effects) expire(now float64) {
	for len(e.live) > 0 && now-e.live[0].began > effectTime {
		e.live = e.live[1:]
	}
}

func (g *Game) say(text string) { g.speech, g.spoken = text, g.now }

// show adds an effect, and returns it to be filled in.
func (g *Game) show(kind string, at level.Vec) *effect {
	g.effects.lastID++
	e := &effect{scene.Effect{ID: g.effects.lastID, Kind: kind, X: at.X, Y: at.Y}, g.now}
	g.effects.live = append(g.effects.live, e)
	return e
}

func (g *Game) showOwn(kind string, amount int) *effect {
	e := g.show(kind, g.me.at)
	e.Amount, e.Target, e.Mine = amount, g.team.seat, true
	return e
}

func (g *Game) showHit(on *enemy, facing float64, damage int) *effect {
	e := g.show("hit", on.at)
	e.Facing, e.Amount, e.Target = facing, damage, int(on.id)
	return e
}

func (g *Game) showFlag(flag *coop.FlagChanged) {
	for _, p := range g.area.Props {
		switch {
		case !flag.On || p.Flag != flag.ID:
		case p.Kind == "lamp":
			g.show("kindle", p.At).Mine = flag.By == g.team.seat
		case p.Gate():
			g.show("open", p.At).Mine = flag.By == g.team.seat
		}
	}
}

func (g *Game) showVitals(change *coop.VitalsChanged) {
	m := g.team.mate(change.Seat)
	if m == nil {
		return
	}
	gain := int(change.Vitals.HP) - int(m.vitals.HP)
	if gain != 0 && m.vitals.HP > 0 && g.mateHere(m.seat) != nil {
		e := g.show("heal", m.at)
		if e.Amount, e.Target = gain, m.seat; gain < 0 {
			e.Kind, e.Amount = "hurt", -gain
		}
	}
	m.vitals = change.Vitals
}
