// Package level holds Nightwatch's maps, and finds ways across them.
//
// The maps form a chain: Refuge, Streets, Graveyard, Belfry. A closed door or
// shortcut fills its tile; no other prop is in the way.
package level

import "strings"

// The maps, in the order in which they are played.
const (
	Refuge uint32 = iota + 1
	Streets
	Graveyard
	Belfry
)

// BossID is the boss's id among the Belfry's enemies.
const BossID uint32 = 100

// UseReach is how near a hunter must be to use a prop, and ExitReach to leave by an exit.
const (
	UseReach  = 1.6
	ExitReach = 0.9
)

// Level is a map.
type Level struct {
	ID          uint32
	Name, Theme string
	// Rows has the characters of scene.Level.
	Rows []string
	// Start is beside the map's lamp, where hunters wake.
	Start  Vec
	Props  []Prop
	Spawns []Spawn
}

// Prop is something to use or pass. ID and Kind are those of scene.Prop.
type Prop struct {
	ID, Kind string
	At       Vec
	Label    string
	// Flag is on once a lamp is lit, a shortcut open, a gift given, or a lever
	// pulled. A door has its lever's.
	Flag uint32
	// Item is an item's id in the world. Label is its name.
	Item uint64
	// To is where an exit leads.
	To uint32
	// Side points from a shortcut to where it opens from, and from an exit to where hunters arrive.
	Side Vec
}

// Gate reports whether the prop bars the way until its Flag is on.
func (p Prop) Gate() bool { return p.Kind == "door" || p.Kind == "shortcut" }

// Spawn is where an enemy begins. Kind is that of scene.Enemy.
type Spawn struct {
	ID   uint32
	Kind string
	At   Vec
}

var all = []*Level{refuge(), streets(), graveyard(), belfry()}

// All returns the maps in order. Do not change them.
func All() []*Level { return all }

// ByID returns a map, or nil.
func ByID(id uint32) *Level {
	if id < 1 || id > uint32(len(all)) {
		return nil
	}
	return all[id-1]
}

// Size returns the width and height in tiles.
func (l *Level) Size() (w, h int) { return len(l.Rows[0]), len(l.Rows) }

// Solid reports whether a tile is always in the way, as all beyond the map is.
func (l *Level) Solid(x, y int) bool {
	w, h := l.Size()
	return x < 0 || y < 0 || x >= w || y >= h || strings.IndexByte(".,=", l.Rows[y][x]) < 0
}

// Lamp returns the map's lamp.
func (l *Level) Lamp() Prop { return l.Props[0] }

// Arrival returns where a hunter stands who has walked in from another map.
func (l *Level) Arrival(from uint32) Vec {
	for _, p := range l.Props {
		if p.Kind == "exit" && p.To == from {
			return p.At.Add(p.Side.Scale(2))
		}
	}
	return l.Start
}
