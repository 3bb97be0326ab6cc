// Package workload makes the traffic that every relay is given: Bloodborne's,
// at the rates that the Yharnam Together project documents.
package workload

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// TeamSize is the players of a team, who stand on one map. Seat 0 owns its enemies.
	TeamSize = 4
	// MessageSize is assumed: the game's sizes are not published.
	MessageSize = 64

	frameRate = 60
	// FrameTime is the time between two frames of a game.
	FrameTime = time.Second / frameRate
	// listedRate is the frame rate at which the kinds' rates hold.
	listedRate = 30
)

// kinds gives the messages a second of the enemy owner, and of each teammate.
var kinds = []struct {
	channel           uint8
	reliable, toOwner bool
	owner, teammate   float64
}{
	{channel: 0x0F, reliable: true, owner: 62, teammate: 0.5},     // event sync
	{channel: 0x04, owner: 9.5},                                   // enemy positions
	{channel: 0x05, owner: 7.5},                                   // enemy HP
	{channel: 0x06, owner: 6, teammate: 6},                        // player state
	{channel: 0x34, reliable: true, owner: 1.5},                   // enemy AI records
	{channel: 0x24, reliable: true, owner: 0.1},                   // forced animations
	{channel: 0x15, reliable: true, toOwner: true, teammate: 0.2}, // hits on enemies
	{channel: 0x08, reliable: true, owner: 0.5, teammate: 1.5},    // other
}

// Message is one game packet.
type Message struct {
	Channel  uint8
	Reliable bool
	// To has a bit for each recipient's seat.
	To uint8
}

// Frame is what one player sends at one moment, which may be nothing.
type Frame struct {
	At time.Duration
	// Player is in team Player/TeamSize, in seat Player%TeamSize.
	Player   int
	Messages []Message
}

// Schedule returns every player's frames in order of time. Each player's have a phase of their own.
func Schedule(seed uint64, teams int, length time.Duration) []Frame {
	var frames []Frame
	for player := range teams * TeamSize {
		random := rand.New(rand.NewPCG(seed, uint64(player)))
		for at := time.Duration(random.Int64N(int64(FrameTime))); at < length; at += FrameTime {
			frames = append(frames, Frame{at, player, draw(random, player%TeamSize)})
		}
	}
	return inOrder(frames)
}

func inOrder(frames []Frame) []Frame {
	slices.SortStableFunc(frames, func(a, b Frame) int { return cmp.Compare(a.At, b.At) })
	return frames
}

func teammates(seat int) uint8 { return uint8(1<<TeamSize-1) &^ (1 << seat) }

func draw(random *rand.Rand, seat int) []Message {
	var messages []Message
	for _, kind := range kinds {
		rate := kind.teammate
		if seat == 0 {
			rate = kind.owner
		}
		to := teammates(seat)
		if kind.toOwner {
			to = 1
		}
		// A frame has the whole part of its share, and one more by the chance of the fraction.
		for range int(rate/listedRate + random.Float64()) {
			messages = append(messages, Message{kind.channel, kind.reliable, to})
		}
	}
	return messages
}
