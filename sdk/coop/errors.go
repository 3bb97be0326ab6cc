package coop

import (
	"cmp"
	"errors"

	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Why a call or a request fails. Test with errors.Is; the text of an error in
// Done is fit to show to a player.
var (
	ErrClosed       = errors.New("the connection to the host is closed")
	ErrNotConnected = errors.New("not connected to the host just now")
	// ErrBusy says that a queue is full. Try again next frame.
	ErrBusy     = errors.New("too much is waiting to be sent")
	ErrNoHunt   = errors.New("this game is not in a hunt")
	ErrNoWorld  = errors.New("the team's world has not arrived yet")
	ErrLoading  = errors.New("this game is not on a map")
	ErrChannel  = errors.New("the profile has no such channel")
	ErrTooLarge = errors.New("too large")

	ErrInvalid       = errors.New("invalid request")
	ErrNotNow        = errors.New("not possible now")
	ErrNotLeader     = errors.New("only the leader can do that")
	ErrLimit         = errors.New("a limit was reached")
	ErrTaken         = errors.New("the item has been taken")
	ErrNotOwner      = errors.New("only the enemy owner of this map may do that")
	ErrOldSpawn      = errors.New("the enemies have come back since")
	ErrDead          = errors.New("the enemy is dead")
	ErrCharacterFlag = errors.New("the flag belongs to each character")
	ErrConflict      = errors.New("another member changed it first")
	ErrMismatch      = errors.New("the game differs from the team's")
)

// refusal is one of the errors above, in the words of whoever knows the details.
type refusal struct {
	kind   error
	reason string
}

func (r *refusal) Error() string { return r.reason }
func (r *refusal) Unwrap() error { return r.kind }

func refusalError(m *pb.Refusal) error {
	kind := ErrInvalid
	switch m.GetCode() {
	case pb.Refusal_CODE_NOT_NOW:
		kind = ErrNotNow
	case pb.Refusal_CODE_NOT_LEADER:
		kind = ErrNotLeader
	case pb.Refusal_CODE_LIMIT:
		kind = ErrLimit
	case pb.Refusal_CODE_TAKEN:
		kind = ErrTaken
	case pb.Refusal_CODE_NOT_OWNER:
		kind = ErrNotOwner
	case pb.Refusal_CODE_OLD_SPAWN:
		kind = ErrOldSpawn
	case pb.Refusal_CODE_DEAD:
		kind = ErrDead
	case pb.Refusal_CODE_CHARACTER_FLAG:
		kind = ErrCharacterFlag
	case pb.Refusal_CODE_MISMATCH:
		kind = ErrMismatch
	case pb.Refusal_CODE_CONFLICT:
		kind = ErrConflict
	default:
	}
	return &refusal{kind, cmp.Or(label.Safe(m.GetReason(), maxReason), kind.Error())}
}
