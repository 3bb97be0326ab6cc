package swarm

import (
	"slices"

	"github.com/lamplight-coop/lamplight/app/internal/games/swarm/scene"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
)

// maxEffects bounds those that a frame carries.
const maxEffects = 200

// event is something that happened in the last tick. Nothing in the rules reads one.
type event struct {
	what, of string
	at       vec
	radius   fixed.Num
	points   int32
	seat     int // nobody for the whole team's
}

func (g *Game) emit(e event) { g.events = append(g.events, e) }

// effects keeps a second of the master's events. Those of the predicted state are
// never shown, since each frame would repeat them.
type effects struct {
	recent []effect
	lastID int
}

type effect struct {
	scene.Effect
	tick int32
}

func (f *effects) note(master *Game, seat int) {
	f.recent = slices.DeleteFunc(f.recent, func(e effect) bool { return master.tick-e.tick >= tickRate })
	camera := master.lookout()
	if seat != coop.NoSeat {
		camera = master.ships[seat].At
	}
	for _, e := range master.events {
		if e.seat == nobody {
			e.at = camera
		}
		if inBox(e.at, camera, screen(margin)) {
			f.lastID++
			f.recent = append(f.recent, effect{tick: master.tick, Effect: scene.Effect{
				ID: f.lastID, Kind: e.what, Of: e.of, X: tenths(e.at.X), Y: tenths(e.at.Y), Radius: e.radius.Float(), Points: int(e.points), Mine: e.seat == seat,
			}})
		}
	}
	f.recent = slices.Delete(f.recent, 0, max(len(f.recent)-maxEffects, 0))
}
