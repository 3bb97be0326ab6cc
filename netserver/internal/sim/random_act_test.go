package sim

import (
	"encoding/binary"
	"fmt"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// The world is tiny, so that members keep getting in each other's way.
const (
	mapCount   = 2
	enemyCount = 4
	bossID     = enemyCount
	flagCount  = 6
	storyCount = 2 // NPCs, and quests
	// visitFlag has visit scope in the bloodborne profile, as have those just above it.
	visitFlag = 4000
)

// act is one step of play.
func (g *game) act() {
	s := g.sim
	if _, hunting := g.Hunt(); !hunting || g.World() == nil {
		return
	}
	if s.oneIn(2) {
		g.sendNumbered()
	}
	if g.Map() == 0 {
		if s.oneIn(3) {
			g.travel(s.oneTo(mapCount))
		}
		return
	}
	if g.IsOwner() && s.oneIn(4) {
		g.report()
	}
	switch roll := s.rand.IntN(100); {
	case roll < 25:
		g.hit()
	case roll < 30:
		g.travel(s.rand.Uint32N(mapCount + 1))
	case roll < 35:
		g.setFlag()
	case roll < 41:
		g.claim()
	case roll < 45:
		g.tellStory()
	case roll < 49:
		g.fallOrRevive()
	case roll < 50:
		g.killOrRest()
	case roll < 52:
		audit := g.ask("snapshot", "", g.Snapshot(0))
		audit.then = func(done *coop.Done) { s.model.audit(done.World, audit.asked) }
	}
}

func (g *game) travel(to uint32) {
	if g.vitals.Downed {
		g.sim.model.falls++ // they lie on another map now
	}
	g.ask("place", to, g.Place(to))
}

func (g *game) pickEnemy() enemyID { return enemyID{g.Map(), g.sim.oneTo(enemyCount)} }

func (g *game) hit() {
	s, id := g.sim, g.pickEnemy()
	m := s.model
	if len(m.hits[id]) == hitsPerEnemy {
		return
	}
	damage := uint32(1) << len(m.hits[id])
	a := g.ask("hit", fmt.Sprintf("%#x on %v", damage, id), g.Hit(id.enemy, damage))
	a.spawn = s.witness.world.Spawn(id.onMap)
	a.then = func(*coop.Done) {
		s.require(s.witness.everCounted[id]&damage != 0, "%s was accepted and never counted", a.what)
	}
	m.hits[id] = append(m.hits[id], a)
}

// report gives an enemy its first HP, or heals it: either way, to a level that
// names this report, less the hits that are on this screen.
func (g *game) report() {
	s, id := g.sim, g.pickEnemy()
	hp, known := g.screen[id]
	if known && hp == 0 {
		return
	}
	level := uint32(len(s.model.reports) + 1)
	hp = level<<hitsPerEnemy - hitsIn(hp)
	g.screen[id] = hp
	a := g.ask("report", fmt.Sprintf("%#x on %v", hp, id), g.ReportHP(coop.EnemyHP{ID: id.enemy, HP: hp, Boss: id.enemy == bossID}))
	r := &hpReport{attempt: a, tenure: s.witness.latest[post{id.onMap, g.seat}]}
	a.then = func(*coop.Done) { s.require(r.applied, "%s was accepted and never applied", a.what) }
	s.model.reports = append(s.model.reports, r)
	s.model.write(levelOf(id, s.witness.world.Spawn(id.onMap)), level, a)
}

func (g *game) killOrRest() {
	s, id := g.sim, g.pickEnemy()
	spawn := s.witness.world.Spawn(id.onMap)
	switch s.rand.IntN(3) {
	case 0:
		a := g.ask("kill", id, g.Kill(id.enemy, id.enemy == bossID))
		a.spawn = spawn
		s.model.kills[id] = append(s.model.kills[id], a)
	case 1:
		g.ask("deadly hit", id, g.Hit(id.enemy, deadly))
	default:
		where := id.onMap * s.rand.Uint32N(2) // here, or everywhere
		a := g.ask("rest", where, g.Rest(where))
		a.then = func(*coop.Done) {
			s.require(s.witness.world.Spawn(id.onMap) > spawn, "%s was accepted and brought nothing back", a.what)
		}
	}
}

func (g *game) setFlag() {
	s := g.sim
	id, value := s.oneTo(flagCount), s.rand.Uint32N(2)
	if s.oneIn(4) {
		id += visitFlag
	}
	s.model.write(fact{kind: "flag", id: id}, value, g.ask("flag", []uint32{id, value}, g.SetFlag(id, value == 1)))
}

// claim goes for the item of this half second, as anyone else does.
func (g *game) claim() {
	s := g.sim
	item := uint64(s.now() / (5 * step))
	a := g.ask("take", item, g.Take(item))
	a.then = func(*coop.Done) {
		for _, rival := range s.model.claims[item] {
			s.require(rival == a || !rival.accepted(), "both %s and %s were accepted", a.what, rival.what)
		}
		s.model.sawTaker(item, g.identity.Public)
	}
	s.model.claims[item] = append(s.model.claims[item], a)
}

// tellStory changes an NPC, a quest or the map's state.
func (g *game) tellStory() {
	s, m := g.sim, g.sim.model
	id, unique := s.oneTo(storyCount), uint32(m.tick())
	switch s.rand.IntN(3) {
	case 0:
		from := g.World().NPC(id)
		a := g.ask("npc", []uint32{id, from, unique}, g.SetNPC(id, from, unique))
		a.then = func(*coop.Done) {
			s.require(!m.npcLeft[[2]uint32{id, from}], "%s was accepted, as was another change from that state", a.what)
			m.npcLeft[[2]uint32{id, from}] = true
		}
		m.write(fact{kind: "npc", id: id}, unique, a)
	case 1:
		to := s.oneTo(unique)
		m.write(fact{kind: "quest", id: id}, to, g.ask("quest", []uint32{id, to}, g.AdvanceQuest(id, to)))
	default:
		request := g.SetMapState(binary.BigEndian.AppendUint32(nil, unique))
		m.write(fact{kind: "map state", id: g.Map()}, unique, g.ask("map state", unique, request))
	}
}

func (g *game) fallOrRevive() {
	for _, hunter := range g.myHunt().Hunters {
		if hunter.Vitals.Downed && hunter.Map == g.Map() && !g.vitals.Downed {
			g.ask("revive", hunter.Seat, g.Revive(hunter.Seat))
			return
		}
	}
	g.setVitals(!g.vitals.Downed && g.sim.oneIn(2))
}

func (g *game) setVitals(downed bool) {
	g.vitals = coop.Vitals{HP: g.sim.oneTo(100), MaxHP: 100}
	if downed {
		g.vitals.HP, g.vitals.Downed = 0, true
		g.sim.model.falls++
	}
	g.sim.say("%s has vitals %+v", g.name, g.vitals)
	g.must(g.SetVitals(g.vitals))
}
