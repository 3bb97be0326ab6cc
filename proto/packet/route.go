package packet

import "github.com/lamplight-coop/lamplight/proto/profile"

// Verdict says that a packet goes on, or names the rule that stopped it.
type Verdict uint8

// The verdicts. Their values travel in Drops and must not change.
const (
	Passed Verdict = iota
	Malformed
	UnknownChannel
	TooLarge
	DroppedChannel
	OursChannel
	Loading
	AnotherMap
	OldVisit
	EarlyVisit
	NotOwner
	IsOwner
	Alone
	Stale
	TooFast
	Absent
	QueueFull
	OldLink
	Unlinked

	// Verdicts is the number of verdicts.
	Verdicts = iota
)

func (v Verdict) String() string {
	if v >= Verdicts {
		return "unknown rule"
	}
	return [Verdicts]string{
		"passed", "malformed", "unknown channel", "too large", "dropped channel", "carried by the world",
		"loading", "another map", "old visit", "ahead of its place", "not the owner", "sender is the owner",
		"nobody else", "overtaken", "too fast", "not in the hunt", "queue full", "old link", "not connected",
	}[v]
}

// Board is the hunt as it looks from one sender.
type Board struct {
	Sender int
	// Map is the sender's; 0 is loading.
	Map uint32
	// Present holds every game in the hunt, Here those on Map, Loading those on
	// map 0, and Owner the enemy owner of Map, if it has one.
	Present, Here, Loading, Owner Seats
}

// Recipients applies a route to the seats that the sender chose (0 for all).
// The set is empty unless the verdict is Passed, and never holds the sender.
func (b Board) Recipients(route profile.Route, chosen Seats) (Seats, Verdict) {
	others := b.Present &^ Seat(b.Sender)
	if chosen != 0 {
		others &= chosen
	}
	switch {
	case route == profile.Drop:
		return 0, DroppedChannel
	case route == profile.Ours:
		return 0, OursChannel
	case route == profile.Team && others != 0:
		return others, Passed
	case route == profile.Team:
		return 0, Alone
	case b.Map == 0:
		return 0, Loading
	case route == profile.FromOwner && !b.Owner.Has(b.Sender):
		return 0, NotOwner
	case route == profile.ToOwner && b.Owner.Has(b.Sender):
		return 0, IsOwner
	case others == 0:
		return 0, Alone
	case others&^b.Loading == 0:
		return 0, Loading
	case others&b.Here == 0:
		return 0, AnotherMap
	case route != profile.ToOwner:
		return others & b.Here, Passed
	case others&b.Owner == 0:
		return 0, NotOwner
	default:
		return b.Owner, Passed
	}
}

// MaxDrops is the most packets that one Drops message lists.
const MaxDrops = 256
