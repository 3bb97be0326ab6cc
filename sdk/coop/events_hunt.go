package coop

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
	// EnemyState is what the last owner gave SetEnemyState, on a hand-over.
	EnemyState []byte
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

// Waiting names the members whom the team waits for. Hold the loading screen.
type Waiting struct {
	event
	Seats []int
}

// Together says that play may begin: all have loaded, or the rest go on without
// them. A game that joins later hears it at once.
type Together struct{ event }

// GameHostChanged names the member whose game hosts the game's own session, or
// NoSeat. It comes again when that game has given, or changed, its JoinData.
type GameHostChanged struct {
	event
	Seat     int
	JoinData []byte
}

// VitalsChanged gives another member's health.
type VitalsChanged struct {
	event
	Seat   int
	Vitals Vitals
}

// Revived says that a member, perhaps this one, stands again.
type Revived struct {
	event
	Seat, By int
}

// Wiped says, once, that nobody on a map stands. Respawned follows.
type Wiped struct {
	event
	Map uint32
}

// PortraitChanged says that Portrait has a new picture for a seat.
type PortraitChanged struct {
	event
	Seat int
}
