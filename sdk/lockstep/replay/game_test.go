package replay

import (
	"bytes"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/ecs"
	"github.com/lamplight-coop/lamplight/sdk/fixed"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// sparks uses every kind of arithmetic, so its fixture tests each machine's.
type sparks struct {
	world  *ecs.World
	places *ecs.Store[fixed.Vec]
	aims   []uint8
	random fixed.Rand
	tick   int32
	slipAt int32 `lockstep:"-"` // the tick that goes wrong, if not 0
}

func (g *sparks) Initialize(setup lockstep.Setup) {
	g.world, g.aims, g.random = ecs.NewWorld(40), make([]uint8, setup.Seats), fixed.NewRand(setup.Seed+uint64(len(setup.Settings)))
	g.places = ecs.NewStore[fixed.Vec](g.world)
}

func (g *sparks) SetInput(in lockstep.Inputs) {
	g.tick = int32(in.Tick)
	for seat := range g.aims {
		g.aims[seat] = in.Of(seat)[0] + uint8(in.Present)
	}
}

func (g *sparks) Update() {
	for _, aim := range g.aims {
		g.places.Set(g.world.Create(), fixed.Polar(fixed.Ratio(int(aim), 40), g.random.Range(fixed.One, fixed.Int(9))))
	}
	for e, place := range g.places.Each() {
		if *place = place.Rotate(place.Angle() / 8).Add(place.Unit()); place.Len() > fixed.Int(15) {
			g.world.Destroy(e)
		}
	}
	if g.slipAt != 0 && g.tick == g.slipAt {
		g.random.State++
	}
}

func (g *sparks) Save(dst []byte) []byte { return g.world.Save(dst, &g.random) }
func (g *sparks) Load(data []byte) error { return g.world.Load(data, &g.random) }

var setup = lockstep.Setup{Seed: 7, Settings: []byte("hard"), Seats: 3, InputSize: 2, TickRate: 30}

// record plays 100 ticks of a local session, and records them from first on.
func record(t testing.TB, first int) (file []byte, checksum uint64) {
	t.Helper()
	var out bytes.Buffer
	var w *Writer
	begin := func(tick int, master *sparks) {
		if tick == first {
			var err error
			w, err = NewWriter(&out, Header{Game: "sparks", Build: "1.0", Setup: setup, First: tick}, master)
			must(t, err)
		}
	}
	now := time.Unix(1, 0)
	session, err := lockstep.Local(lockstep.Config[*sparks]{
		New: func() *sparks { return &sparks{} }, Seats: 2, Now: func() time.Time { return now }, OnLoad: begin,
		OnTick: func(in lockstep.Inputs, master *sparks) {
			if w != nil {
				must(t, w.Tick(in, master))
			}
			begin(in.Tick+1, master)
		},
	}, setup)
	must(t, err)
	for ; session.Status().Tick < 100; now = now.Add(time.Second / 30) {
		tick := session.Status().Tick
		_, err := session.Frame([]byte{byte(tick / 5 * 31), 0}, []byte{byte(tick / 7 * 17), 1})
		must(t, err)
	}
	must(t, w.Close())
	return out.Bytes(), lockstep.Checksum(session.Master())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
