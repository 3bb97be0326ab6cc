package slots

import (
	"crypto/rand"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// Character is what stays with a player in every world.
type Character struct {
	Name string
	Look int
	// Flags are the character's own, such as gifts received.
	Flags []uint32
	Items []string
	// Lamp is the map last rested at, alone.
	Lamp   uint32
	Played time.Duration
}

// Save is a loaded slot. It is for one goroutine at a time.
type Save struct {
	Character Character
	// World is the one that is live in this save: its own, or a team's.
	World coop.Progress

	id     string
	slots  *Slots // nil in memory
	number int
}

// Memory returns a new save that is never written anywhere.
func Memory(name string, look int) *Save {
	return &Save{Character: Character{Name: name, Look: look}, id: rand.Text()}
}

// ID names the save for life. The next character in its slot has another, so a
// world that sdk/personal set aside for this one can never reach them.
func (s *Save) ID() string { return s.id }

// Dir returns the data folder, for home.Open, or "" for a save in memory.
func (s *Save) Dir() string {
	if s.slots == nil {
		return ""
	}
	return s.slots.data
}

// Write replaces the slot's file whole, and returns once it is on disk.
func (s *Save) Write() error {
	if s.slots == nil {
		return nil
	}
	return s.slots.write(s)
}

func (s *Save) bosses() (count int) {
	for _, kill := range s.World.Kills {
		if kill.Boss {
			count++
		}
	}
	return count
}
