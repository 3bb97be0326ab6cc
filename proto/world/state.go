// Package world is the state of a team's world and how an entry changes it.
//
// The host and every member run the same Apply on the same entries, so their
// copies agree. Nothing here decides whether a change is allowed: that is the
// world log's job, and an entry is a decision already made.
//
// A world has lasting facts (flags, items, kills, spawns, NPC, quest and map
// states), which advance its
// position and make up its digest, and passing ones (enemy health, visit
// flags), which do neither.
package world

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/link"
)

// Limits that no profile changes. They bound a world's memory and its snapshot.
const (
	MaxItems      = 65536
	MaxMaps       = 4096
	MaxEnemies    = 65536
	MaxVisitFlags = 16384
	// MaxStories counts NPCs and quests together.
	MaxStories   = 65536
	MaxMapStates = 1024
	MaxMapState  = 8 << 10 // bytes
)

// Enemy is an enemy's health in its present spawn.
//
// Health is kept as two sums that commute: hits add to Damage, and an owner's
// report sets Base to the HP it saw plus the Damage it had seen. So the result
// is the same in whatever order a report and a hit arrive, or are retried.
type Enemy struct {
	Base, Damage uint64
	// Known is false until an owner has reported the enemy.
	Known bool
	Boss  bool
}

// HP is what is left of the enemy.
func (e Enemy) HP() uint32 {
	if e.Damage >= e.Base {
		return 0
	}
	return uint32(min(e.Base-e.Damage, math.MaxUint32))
}

// area is all that a world knows of one map.
type area struct {
	spawn   uint64
	kills   map[uint32]bool // by enemy: whether it was a boss
	enemies map[uint32]Enemy
}

// State is one copy of a world. It is not safe for concurrent use.
type State struct {
	// Position counts the lasting entries applied; Branch holds the last of them.
	Position, Branch uint64

	flags        map[uint32]uint64 // 64 flags to a word
	visitFlags   map[uint32]uint32 // flag to map
	items        map[uint64]link.Key
	areas        map[uint32]*area // map 0 holds only the spawn of all maps
	npcs, quests map[uint32]uint32
	mapStates    map[uint32][]byte
	counts       Counts
	digest       uint64
}

// Counts says how much a world holds. Kills includes Bosses.
type Counts struct {
	Flags, VisitFlags, Items, Kills, Bosses, Enemies, Maps, Stories, MapStates int
	// Slain counts every kill there has been, whatever has respawned since. It is
	// a score, and no part of the digest.
	Slain uint64
}

// New returns an empty world.
func New() *State {
	return &State{
		flags:      map[uint32]uint64{},
		visitFlags: map[uint32]uint32{},
		items:      map[uint64]link.Key{},
		areas:      map[uint32]*area{},
		npcs:       map[uint32]uint32{},
		quests:     map[uint32]uint32{},
		mapStates:  map[uint32][]byte{},
	}
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	c := *s
	c.flags, c.visitFlags, c.items = maps.Clone(s.flags), maps.Clone(s.visitFlags), maps.Clone(s.items)
	c.npcs, c.quests, c.mapStates = maps.Clone(s.npcs), maps.Clone(s.quests), maps.Clone(s.mapStates)
	c.areas = make(map[uint32]*area, len(s.areas))
	for id, a := range s.areas {
		copied := *a
		copied.kills, copied.enemies = maps.Clone(a.kills), maps.Clone(a.enemies)
		c.areas[id] = &copied
	}
	return &c
}

// Counts returns how much the world holds.
func (s *State) Counts() Counts {
	c := s.counts
	c.VisitFlags, c.Items, c.Maps = len(s.visitFlags), len(s.items), len(s.areas)
	c.Stories, c.MapStates = len(s.npcs)+len(s.quests), len(s.mapStates)
	return c
}

// Flag reports whether a world flag or a visit flag is on.
func (s *State) Flag(id uint32) bool {
	return s.flags[id/64]&(1<<(id%64)) != 0 || s.visitFlags[id] != 0
}

// Flags returns the world flags that are on, ascending.
func (s *State) Flags() []uint32 {
	ids := make([]uint32, 0, s.counts.Flags)
	for _, word := range sortedKeys(s.flags) {
		ids = s.appendWord(ids, word)
	}
	return ids
}

func (s *State) appendWord(ids []uint32, word uint32) []uint32 {
	for set := s.flags[word]; set != 0; set &= set - 1 {
		ids = append(ids, word*64+uint32(bits.TrailingZeros64(set)))
	}
	return ids
}

// VisitFlags returns the visit flags that are on for a map, or for any map if
// it is 0, ascending.
func (s *State) VisitFlags(onMap uint32) []uint32 {
	return slices.DeleteFunc(sortedKeys(s.visitFlags), func(id uint32) bool {
		return onMap != 0 && s.visitFlags[id] != onMap
	})
}

// VisitMap returns the map that a visit flag is on for, or 0.
func (s *State) VisitMap(id uint32) uint32 { return s.visitFlags[id] }

// Taker returns who took an item.
func (s *State) Taker(item uint64) (link.Key, bool) {
	taker, taken := s.items[item]
	return taker, taken
}

// Items returns the items that are taken, ascending.
func (s *State) Items() []uint64 { return sortedKeys(s.items) }

// Maps returns the maps that the world knows anything of, ascending.
func (s *State) Maps() []uint32 {
	return slices.DeleteFunc(sortedKeys(s.areas), func(id uint32) bool { return id == 0 })
}

// HasMap reports whether the map counts towards MaxMaps already.
func (s *State) HasMap(id uint32) bool { return s.areas[id] != nil }

// Spawn names the present generation of a map's enemies.
func (s *State) Spawn(onMap uint32) uint64 { return max(s.read(0).spawn, s.read(onMap).spawn) }

// Killed reports whether an enemy is dead, and whether it was a boss.
func (s *State) Killed(onMap, enemy uint32) (dead, boss bool) {
	boss, dead = s.read(onMap).kills[enemy]
	return dead, boss
}

// Kills returns a map's dead enemies, ascending.
func (s *State) Kills(onMap uint32) []uint32 { return sortedKeys(s.read(onMap).kills) }

// Enemy returns an enemy's health, if it has been hit or reported.
func (s *State) Enemy(onMap, enemy uint32) (Enemy, bool) {
	e, ok := s.read(onMap).enemies[enemy]
	return e, ok
}

// Enemies returns the enemies of a map that have been hit or reported, ascending.
func (s *State) Enemies(onMap uint32) []uint32 { return sortedKeys(s.read(onMap).enemies) }

func (s *State) read(id uint32) area {
	if a := s.areas[id]; a != nil {
		return *a
	}
	return area{}
}

func (s *State) write(id uint32) *area {
	a := s.areas[id]
	if a == nil {
		a = &area{kills: map[uint32]bool{}, enemies: map[uint32]Enemy{}}
		s.areas[id] = a
	}
	return a
}

// prune forgets a map of which nothing is known, so that equal worlds are equal
// however they came about.
func (s *State) prune(id uint32) {
	if a := s.read(id); a.spawn == 0 && len(a.kills) == 0 && len(a.enemies) == 0 {
		delete(s.areas, id)
	}
}

func sortedKeys[K uint32 | uint64, V any](m map[K]V) []K {
	keys := slices.AppendSeq(make([]K, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}
