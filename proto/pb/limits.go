// Package pb is the Go form of coop.proto, with the limits that both ends obey.
//
// Like every package under proto, it is shared by the server and the SDK and is
// not an interface for games, which import sdk/ alone.
package pb

import (
	"fmt"

	"github.com/cespare/xxhash/v2"
	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/label"
)

const (
	// Protocol is the number in Hello. It rises only when a client starts to
	// depend on something that older hosts lack; a host serves every lower one.
	Protocol = 1

	// Seats is the most members that a team can have: one bit each in a uint64.
	Seats = 64

	// Window is the most requests that a run may have unanswered. It bounds what
	// the host remembers for retries, and still lets a flush carry a large batch.
	Window = 1024

	// MaxSnapshots is the most SnapshotRequests that a link may have unanswered.
	MaxSnapshots = 4

	// MaxReport is the most enemies in one Report.
	MaxReport = 512

	// MaxJoinData bounds, in bytes, what the game host tells the other games.
	MaxJoinData = 4 << 10
	// MaxEnemyState bounds what an enemy owner leaves for its successor.
	MaxEnemyState = 16 << 10
	// MaxPortrait bounds a member's picture.
	MaxPortrait = 64 << 10

	// MaxSeed is the most bytes in all the chunks of a Seed, beside its records.
	MaxSeed = 16 << 20

	// MaxOps is the most operations in a Commit.
	MaxOps = 256
	// MaxCommit bounds an encoded Commit: eight of the largest values, and room beside them.
	MaxCommit = 544 << 10
	// MaxAnswer bounds a CommitResult: the bytes of its values, and AnswerPerOp for each.
	MaxAnswer = 544 << 10
	// AnswerPerOp is what each operation counts towards MaxAnswer, beside its value.
	AnswerPerOp = 32
	// MaxOpenCommits is how many bytes of commits a run may have unanswered.
	MaxOpenCommits = 1 << 20
	// MaxSettings bounds what the leader tells a lockstep game as it starts.
	MaxSettings = 4 << 10
	// MaxMatchState bounds a lockstep game's compressed state.
	MaxMatchState = 16 << 20
	// MatchChunk bounds one message of that state, or of ticks.
	MatchChunk = 32 << 10
	// MaxParcel bounds the bytes of a Parcel.
	MaxParcel = 32 << 10
	// MaxNote bounds the bytes of a Note, so that a full team's fit in one message.
	MaxNote = 768

	// MaxListed bounds the list of who is online, which is more than anyone scrolls
	// through. The rest can be invited by name.
	MaxListed = 128

	// MaxChat is the most characters in a line of chat.
	MaxChat = 500
	// ChatHistory is the most lines that are kept.
	ChatHistory = 100

	// MaxReason is the most characters in the reason for a refusal.
	MaxReason = 500
)

// Encode marshals a message. Text is checked where it enters the program, so a
// failure here is a bug.
func Encode(m proto.Message) []byte {
	data, err := proto.Marshal(m)
	checkEncoded(m, err)
	return data
}

// Append is Encode into the end of a buffer.
func Append(buffer []byte, m proto.Message) []byte {
	data, err := proto.MarshalOptions{}.MarshalAppend(buffer, m)
	checkEncoded(m, err)
	return data
}

func checkEncoded(m proto.Message, err error) {
	if err != nil {
		panic(fmt.Sprintf("pb: encoding %T: %v", m, err))
	}
}

// Decode unmarshals a message from the network, keeping no unknown field.
func Decode(data []byte, m proto.Message) error {
	return proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, m)
}

// Refuse builds a refusal whose reason is fit to show to a player.
func Refuse(code Refusal_Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Reason: label.Safe(fmt.Sprintf(format, args...), MaxReason)}
}

// PortraitHash names a portrait. It is never 0.
func PortraitHash(data []byte) uint64 { return max(xxhash.Sum64(data), 1) }
