package link

import "time"

// Limits that both ends must agree on.
const (
	// maxPiece leaves room in a datagram for its header, tag and a short ack.
	maxPiece = 1152
	// maxFragments is how many pieces the largest Unreliable message takes.
	maxFragments = (MaxGame + maxPiece - 1) / maxPiece
	// pieceWindow is how far a sender may run ahead of its oldest
	// unacknowledged piece of a class, and so bounds what a receiver holds.
	pieceWindow = 1024
	// maxAckDelay lets one ack answer three frames of a 30 Hz game, or ride on a
	// frame going the other way. A gap, or a pause in a stream, is answered sooner.
	maxAckDelay = 70 * time.Millisecond
	// ackDelayUnit keeps a usual delay within one byte.
	ackDelayUnit = 500 * time.Microsecond
)

// Liveness.
const (
	// idlePing keeps a router's mapping and the measured round trip fresh.
	idlePing = time.Second
	// huntingPing gives six chances to be heard within QuietAfter.
	huntingPing = 250 * time.Millisecond
	// huntingSilence is three keep-alives missed: time to suspect a restart.
	huntingSilence = 750 * time.Millisecond
	// linger gives a refusal several resends before the goodbye.
	linger = 2 * time.Second
	// goodbyes is how often a goodbye is sent, since nobody acknowledges it.
	goodbyes = 3
)

// Memory.
const (
	// maxQueuedPieces bounds a queue of messages too small to fill it by bytes.
	maxQueuedPieces = 1 << 17
	// backlogAfter is the unsent bytes of one class beyond which its messages
	// take the paced lane. Twice the largest game packet is still a burst.
	backlogAfter = 2 * MaxGame
	// unreliableLife is how long an Unreliable message may wait to start
	// leaving. The game has said something newer by then.
	unreliableLife = 500 * time.Millisecond
	// untrustedBuffer is all that a stranger can make a server hold.
	untrustedBuffer = 96 << 10
	// untrustedEarly is the part of it open to pieces out of order and to
	// Unreliable fragments, which so cannot shut out the piece that is awaited.
	untrustedEarly = 36 << 10
	// trimEvery is how often a link gives back large buffers that stand empty.
	trimEvery = 10 * time.Second
)

// maxMessage returns the largest message of the class.
func (c Class) maxMessage() int {
	switch c {
	case Control:
		return MaxControl
	case Bulk:
		return MaxBulk
	default:
		return MaxGame
	}
}

// maxQueued returns the bound on the class's send queue, in bytes.
func (c Class) maxQueued() int {
	switch c {
	case Unreliable:
		return 256 << 10 // more would be stale before it left
	case Bulk:
		return 1 << 20 // one full window; the layer above refills it
	default:
		return 4 << 20 // a busy hunt's traffic for all of GoneAfter
	}
}
