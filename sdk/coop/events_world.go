package coop

// WorldLoaded says that World was replaced whole: apply all of it to the game.
type WorldLoaded struct{ event }

// FlagChanged says that a flag of the world, or of a visit, was turned on or off.
type FlagChanged struct {
	event
	ID uint32
	On bool
	By int
}

// ItemTaken says who got an item.
type ItemTaken struct {
	event
	Item  uint64
	Taker Key
	By    int
}

// EnemyChanged gives an enemy's health. Every game, the owner's too, sets the
// enemy's HP from this and never subtracts a hit by itself.
type EnemyChanged struct {
	event
	Map, ID uint32
	Enemy   Enemy
	// Damage is the hit that caused the change, to show; 0 if none did.
	Damage uint32
	By     int
}

// EnemyKilled says that a kill is on the host's disk.
type EnemyKilled struct {
	event
	Map, ID uint32
	Boss    bool
	By      int
}

// Respawned says that the ordinary enemies of a map are back, and that a living
// boss has healed. Map 0 means every map.
type Respawned struct {
	event
	Map uint32
	By  int
}

// NPCChanged gives an NPC's new state.
type NPCChanged struct {
	event
	ID, State uint32
	By        int
}

// QuestChanged gives a quest's new step.
type QuestChanged struct {
	event
	ID, Step uint32
	By       int
}

// MapStateChanged gives a map's new state.
type MapStateChanged struct {
	event
	Map  uint32
	Data []byte
	By   int
}
