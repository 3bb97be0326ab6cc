package sim

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// An enemy's HP spells out its history. Its nth hit deals 1<<n, and each report
// heals it to a level of its own above those bits. So any HP, on any screen, says
// which report it rests on and exactly which hits it counts.
const (
	hitsPerEnemy = 20
	hitBits      = 1<<hitsPerEnemy - 1
	deadly       = 1 << 31 // more than any level
)

func hitsIn(hp uint32) uint32 { return -hp & hitBits }

// What a leader's offered progress holds, besides an NPC and a quest.
const (
	offeredFlag = 900
	offeredItem = 1 << 40
	offeredMap  = 9
)

type enemyID struct{ onMap, enemy uint32 }

// attempt is a request. One whose game ended first is never answered, and may or
// may not have counted.
type attempt struct {
	by              *game
	what            string
	asked, answered int // by model.tick
	err             error
	// spawn is the only one in which a hit or a kill can be accepted.
	spawn uint64
	// then runs if it is accepted.
	then func(*coop.Done)
}

func (a *attempt) accepted() bool { return a.answered != 0 && a.err == nil }
func (a *attempt) refused() bool  { return a.err != nil }

func (a *attempt) acceptedBefore(tick int) bool { return a.accepted() && a.answered < tick }

// precedes reports whether the host must have decided a before b.
func (a *attempt) precedes(b *attempt) bool {
	return a.acceptedBefore(b.asked) || a.by == b.by && a.asked < b.asked
}

const unexpected = "unexpected"

func outcomeOf(err error) string {
	if err == nil {
		return "accepted"
	}
	for _, fair := range []error{coop.ErrTaken, coop.ErrNotOwner, coop.ErrOldSpawn, coop.ErrDead, coop.ErrConflict, coop.ErrNotNow} {
		if errors.Is(err, fair) {
			return fair.Error()
		}
	}
	return unexpected
}

// fact names one value of a world. It is 0 until written.
type fact struct {
	kind      string
	onMap, id uint32
	spawn     uint64
}

func levelOf(id enemyID, spawn uint64) fact { return fact{"level", id.onMap, id.enemy, spawn} }

type write struct {
	*attempt
	value uint32
}

type hpReport struct {
	*attempt
	// tenure is the newest that its sender had been granted.
	tenure  *tenure
	applied bool
}

// model is what the games asked of one world, and what they were answered. It
// decides nothing: it says which worlds those answers allow.
type model struct {
	sim     *simulation
	clock   int
	offered bool
	writes  map[fact][]write
	claims  map[uint64][]*attempt
	takers  map[uint64]coop.Key
	npcLeft map[[2]uint32]bool // by NPC and state
	hits    map[enemyID][]*attempt
	kills   map[enemyID][]*attempt
	reports []*hpReport // by level, from 1
	// falls counts what could cause a wipe.
	falls int
}

func newModel(s *simulation) *model {
	return &model{
		sim: s, writes: map[fact][]write{}, claims: map[uint64][]*attempt{}, takers: map[uint64]coop.Key{},
		npcLeft: map[[2]uint32]bool{}, hits: map[enemyID][]*attempt{}, kills: map[enemyID][]*attempt{},
	}
}

func (m *model) tick() int {
	m.clock++
	return m.clock
}

func (m *model) write(f fact, value uint32, a *attempt) {
	m.writes[f] = append(m.writes[f], write{a, value})
}

func (m *model) offer() coop.Progress {
	m.offered = true
	given := &attempt{what: "the offered progress", asked: m.tick(), answered: m.tick()}
	m.write(fact{kind: "npc", id: 1}, 1, given)
	m.write(fact{kind: "quest", id: 1}, 2, given)
	return coop.Progress{
		Flags: []uint32{offeredFlag}, Items: []uint64{offeredItem}, Kills: []coop.Kill{{Map: offeredMap, Enemy: bossID, Boss: true}},
		NPCs: map[uint32]uint32{1: 1}, Quests: map[uint32]uint32{1: 2},
	}
}

func (m *model) sawTaker(item uint64, taker coop.Key) {
	first, seen := m.takers[item]
	m.sim.require(!seen || first == taker, "item %d has two takers", item)
	m.takers[item] = taker
}

// audit checks a world that the host cut at some time after a tick.
func (m *model) audit(w *coop.World, since int) {
	s := m.sim
	for id := uint32(1); id <= flagCount; id++ {
		var value uint32
		if w.Flag(id) {
			value = 1
		}
		m.auditLast(fact{kind: "flag", id: id}, value, since)
	}
	for id := uint32(1); id <= storyCount; id++ {
		m.auditLast(fact{kind: "npc", id: id}, w.NPC(id), since)
		m.auditHighest(fact{kind: "quest", id: id}, w.Quest(id), since)
	}
	for onMap := uint32(1); onMap <= mapCount; onMap++ {
		var value [4]byte
		copy(value[:], w.MapState(onMap))
		m.auditLast(fact{kind: "map state", id: onMap}, binary.BigEndian.Uint32(value[:]), since)
	}
	for item, claims := range m.claims {
		taker, taken := w.Taker(item)
		earned := !taken
		for _, a := range claims {
			s.require(taken || a.answered == 0 || a.answered > since, "%s was answered, but nobody has the item", a.what)
			earned = earned || !a.refused() && a.by.identity.Public == taker.Key
		}
		s.require(earned, "%s has item %d, and was refused it or never asked", taker.Name, item)
		if taken {
			m.sawTaker(item, taker.Key)
		}
	}
	_, taken := w.Taker(offeredItem)
	for _, held := range []bool{taken, w.Flag(offeredFlag), w.Enemy(offeredMap, bossID).Dead} {
		s.require(held == m.offered, "progress offered: %v; in the world: %v", m.offered, held)
	}
}

// auditLast demands a value from a write that no accepted write is known to follow.
func (m *model) auditLast(f fact, value uint32, since int) {
	writes := m.writes[f]
	allowed := value == 0 && !slices.ContainsFunc(writes, func(w write) bool { return w.acceptedBefore(since) })
	for _, w := range writes {
		replaces := func(later write) bool { return later.acceptedBefore(since) && w.precedes(later.attempt) }
		allowed = allowed || w.value == value && !w.refused() && !slices.ContainsFunc(writes, replaces)
	}
	m.sim.require(allowed, "%+v is %d, which the answers rule out", f, value)
}

// auditHighest demands a value that was asked for, and no lower than any accepted.
func (m *model) auditHighest(f fact, value uint32, since int) {
	asked := value == 0
	for _, w := range m.writes[f] {
		m.sim.require(value >= w.value || !w.acceptedBefore(since), "%s was accepted, but %+v is %d", w.what, f, value)
		asked = asked || w.value == value && !w.refused()
	}
	m.sim.require(asked, "%+v is %d, which nobody was granted", f, value)
}
