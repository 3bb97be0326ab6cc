package sim

import (
	"encoding/binary"
	"fmt"
	"maps"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// game is one run of a member's game. It knows only what events have told it.
type game struct {
	*player
	sim       *simulation
	name      string
	seat, run int

	open map[coop.Request]func(*coop.Done)
	// screen is the HP that the game shows for each enemy that has one.
	screen map[enemyID]uint32
	// flashed is the hits whose damage it has shown.
	flashed map[enemyID]uint32
	vitals  coop.Vitals
	wipes   int

	sent  uint32
	heard [4]stream
}

// stream is the last reliable packet from one seat.
type stream struct {
	run, number uint32
	gap         bool
}

func (s *simulation) newGame(seat int, p *player) *game {
	s.runs++
	g := &game{
		player: p, sim: s, name: p.config.Name, seat: seat, run: s.runs,
		open: map[coop.Request]func(*coop.Done){}, screen: map[enemyID]uint32{}, flashed: map[enemyID]uint32{},
	}
	p.onEvent = g.handle
	return g
}

func (g *game) handle(event coop.Event) {
	s := g.sim
	switch e := event.(type) {
	case *coop.Done:
		if answered := g.open[e.Request]; answered != nil {
			delete(g.open, e.Request)
			answered(e)
		}
	case *coop.Refused:
		s.require(false, "%s was turned away: %s", g.name, e.Reason)
	case *coop.Started:
		s.say("%s is in the hunt", g.name)
	case *coop.Ended:
		g.vitals, g.wipes = coop.Vitals{}, 0
		clear(g.flashed)
	case *coop.Gap:
		g.heard[e.From].gap = true
	case *coop.Packet:
		g.receive(e)
	case *coop.OwnerChanged:
		granted := e.Seat == coop.NoSeat || s.witness.latest[post{e.Map, e.Seat}] != nil
		s.require(granted, "%s has seat %d as owner of map %d, which the host never said", g.name, e.Seat, e.Map)
	case *coop.ItemTaken:
		s.model.sawTaker(e.Item, e.Taker)
	case *coop.WorldLoaded:
		g.screen = health(g.World())
	case *coop.EnemyChanged:
		g.show(e)
	case *coop.EnemyKilled:
		g.screen[enemyID{e.Map, e.ID}] = 0
	case *coop.Respawned:
		maps.DeleteFunc(g.screen, func(id enemyID, _ uint32) bool {
			return (e.Map == 0 || e.Map == id.onMap) && !g.World().Enemy(id.onMap, id.enemy).Dead
		})
	case *coop.Revived:
		if e.Seat == g.seat {
			g.setVitals(false)
		}
	case *coop.Wiped:
		s.count("wipe")
		g.wipes++
		s.require(g.wipes <= s.model.falls, "%s saw %d wipes, with cause for %d", g.name, g.wipes, s.model.falls)
		if e.Map == g.Map() {
			g.setVitals(false)
		}
	}
}

func (g *game) show(e *coop.EnemyChanged) {
	s, id := g.sim, enemyID{e.Map, e.ID}
	s.say("%s shows %v at %#x after a hit of %#x", g.name, id, e.Enemy.HP, e.Damage)
	hit := e.Damage & hitBits
	s.require(g.flashed[id]&hit == 0, "%s shows hit %#x on %v twice", g.name, hit, id)
	g.flashed[id] |= hit
	if !e.Enemy.Known {
		delete(g.screen, id)
		return
	}
	g.screen[id] = e.Enemy.HP
	if counted := hitsIn(e.Enemy.HP); e.Enemy.HP > 0 {
		s.require(counted&hit == hit, "%s shows hit %#x on %v, but not in its HP", g.name, hit, id)
		s.require(counted&^s.witness.everCounted[id] == 0, "%s has hits %#x on %v, more than the host counted", g.name, counted, id)
	}
}

// health is what a game would show after loading a world.
func health(w *coop.World) map[enemyID]uint32 {
	shown := map[enemyID]uint32{}
	for _, onMap := range w.Maps() {
		for _, id := range w.Enemies(onMap) {
			if enemy := w.Enemy(onMap, id); enemy.Known {
				shown[enemyID{onMap, id}] = enemy.HP
			}
		}
	}
	return shown
}

// sendNumbered sends the team this run's next reliable packet, if the SDK takes it.
func (g *game) sendNumbered() bool {
	data := binary.BigEndian.AppendUint32(nil, uint32(g.run))
	if g.Send(toWholeTeam, binary.BigEndian.AppendUint32(data, g.sent+1)) != nil {
		return false
	}
	g.sent++
	return true
}

func (g *game) receive(p *coop.Packet) {
	last := g.heard[p.From]
	got := stream{run: binary.BigEndian.Uint32(p.Data), number: binary.BigEndian.Uint32(p.Data[4:])}
	next := uint32(1)
	if got.run == last.run {
		next = last.number + 1
	}
	inOrder := got.run >= last.run && got.number >= next
	whole := got.number == next && (got.run == last.run || last.run == 0)
	g.sim.require(inOrder && (whole || last.gap), "%s got packet %+v from seat %d after %+v", g.name, got, p.From, last)
	if !whole {
		g.sim.count("packets lost behind a gap")
	}
	g.heard[p.From] = got
}

// ask records a request, and its answer when that comes.
func (g *game) ask(kind string, detail any, request coop.Request) *attempt {
	s := g.sim
	a := &attempt{by: g, what: fmt.Sprintf("%s's %s %v", g.name, kind, detail), asked: s.model.tick()}
	s.say("asked: %s", a.what)
	g.open[request] = func(done *coop.Done) {
		a.answered, a.err = s.model.tick(), done.Err
		outcome := outcomeOf(done.Err)
		s.say("%s: %s", a.what, outcome)
		s.count(kind + ": " + outcome)
		s.require(outcome != unexpected, "%s failed: %v", a.what, done.Err)
		if a.then != nil && done.Err == nil {
			a.then(done)
		}
	}
	return a
}
