package coop

// Event is what Poll returns: a pointer to one of the types in this file. More
// will be added, so ignore those you do not know. Members are named by seat.
type Event interface{ isEvent() }

type event struct{}

func (event) isEvent() {}

// Connected says that the host has let this player in, or is back.
type Connected struct {
	event
	// SameLink says that an outage ended with nothing lost.
	SameLink bool
	// Dropped is why the host dropped the last link, if it did.
	Dropped string
}

// Reconnecting says that the host has stopped answering. The client keeps trying.
type Reconnecting struct {
	event
	Reason string // may be empty
}

// Knocking says that the host is being asked to let this player in.
type Knocking struct {
	event
	// Code is on the host's screen too.
	Code string
}

// Cause is why a client was refused.
type Cause int

// The causes. Those from the host have the values of Refused.Cause in coop.proto.
const (
	CauseHostKey    Cause = -1 // another host answers at the address
	CauseBuild      Cause = 1  // one side must update
	CauseNotLetIn   Cause = 2
	CauseInviteLink Cause = 3 // the link no longer works
	CauseReplaced   Cause = 4 // a newer copy runs as the same player
	CauseFull       Cause = 5
	CauseBadHello   Cause = 6
)

// Refused is final: the client has stopped.
type Refused struct {
	event
	Cause Cause
	// Reason says what happened and what to do next.
	Reason    string
	HostBuild string
}

// Done settles a request.
type Done struct {
	event
	Request Request
	// Err is nil if the request was accepted.
	Err error
	// World is set for Snapshot.
	World *World
}

// SavingChanged says that the host's disk has failed or, with an empty Problem,
// recovered. Meanwhile changes stay open, and none is lost.
type SavingChanged struct {
	event
	Problem string
}

// LobbyChanged says that Players, Knocks or Invitations has changed.
type LobbyChanged struct{ event }

// Invited brings a new invitation.
type Invited struct {
	event
	Invitation Invitation
}

// TeamChanged says that Team has changed. It also follows each new link.
type TeamChanged struct{ event }

// Started says that the hunt began, or is running as this client connects.
type Started struct {
	event
	// Continued says that this client was in the hunt already, and still stands
	// where it stood. Otherwise it is loading.
	Continued bool
	// LastMap is where this member last stood in the hunt, or 0.
	LastMap uint32
}

// Ended says that this client is no longer in a hunt.
type Ended struct{ event }

// MemberJoined says that another member's game is in the hunt.
type MemberJoined struct {
	event
	Seat int
}

// MemberLeft says that another member's game has left the hunt.
type MemberLeft struct {
	event
	Seat int
}

// MemberPlaced says that another member has moved to a map; 0 is loading.
type MemberPlaced struct {
	event
	Seat int
	Map  uint32
}

// NoSeat stands for nobody.
const NoSeat = -1

// OwnerChanged names a map's new enemy owner, or NoSeat when it is empty.
type OwnerChanged struct {
	event
	Map  uint32
	Seat int
}

// Packet is a game packet. It and its Data are valid until the next Poll.
type Packet struct {
	event
	From    int
	Channel int
	Data    []byte
}

// Gap says that reliable packets from a member may have been lost with a link.
// It comes before any packet that they sent afterwards.
type Gap struct {
	event
	From int
}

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
