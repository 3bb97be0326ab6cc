package link

import (
	"errors"
	"net/netip"
	"time"
)

// Class is the promise made for a message.
type Class uint8

// The four classes. Unreliable and Reliable carry game packets; Control and
// Bulk carry messages of coop.proto.
const (
	Unreliable Class = iota // at most once, never resent
	Reliable                // once, in order
	Control                 // once, in order
	Bulk                    // once, in order, in the room that the others leave

	classCount = 4
)

// Sizes and times that the layer above can rely on.
const (
	// MaxDatagram fits IPv6's smallest MTU, and so every VPN's.
	MaxDatagram = 1200
	// MaxGame is the largest Unreliable or Reliable message: a game's 32 KiB
	// and room for the game header.
	MaxGame = 32<<10 + 64
	// MaxControl is the largest Control message.
	MaxControl = 1 << 20
	// MaxBulk is the largest Bulk message; the layer above cuts larger things.
	MaxBulk = 128 << 10
	// QuietAfter is the silence after which a member in a hunt counts as
	// quiet: six keep-alives lost in a row.
	QuietAfter = 1500 * time.Millisecond
	// GoneAfter is the silence that ends a link. A VPN reconnects within it.
	GoneAfter = 60 * time.Second
)

// The errors of Conn.Send.
var (
	ErrTooLarge  = errors.New("link: message too large for its class")
	ErrQueueFull = errors.New("link: send queue full")
	ErrClosed    = errors.New("link: closed")
)

// Carrier takes datagrams to the network. It may lose them, and must not call
// back into the endpoint.
type Carrier interface {
	// WriteTo sends one datagram, whose bytes are valid only during the call.
	WriteTo(datagram []byte, to netip.AddrPort)
}

// Message is one whole message from the peer.
type Message struct {
	Class Class
	// Order is set for Unreliable only. It is above zero and rises with the
	// order of sending on this link, so a stale message can be told and dropped.
	Order uint64
	// Body is valid only during the call to Received.
	Body []byte
}

// Handler hears what happens on an endpoint's links. A callback may Send on,
// Close or Abort any Conn and Close a Client; it must not call Receive or Flush.
type Handler interface {
	// Opened announces a link whose peer has proved its key.
	Opened(now time.Time, c *Conn)
	// Received hands up one message.
	Received(now time.Time, c *Conn, m Message)
	// Closed comes exactly once for each opened link, from the endpoint's
	// Receive, Flush or Close and never from a method of Conn.
	Closed(now time.Time, c *Conn, why CloseReason)
}

// CloseReason says why a link ended.
type CloseReason uint8

// The ways in which a link ends.
const (
	ClosedHere   CloseReason = iota // this end closed it, or needed the room of an untrusted link
	ClosedByPeer                    // the peer said goodbye
	TimedOut                        // GoneAfter passed in silence
	Replaced                        // on a client: a new link took over
	Violation                       // the peer broke the protocol
)

// String names the reason for a log.
func (r CloseReason) String() string {
	switch r {
	case ClosedHere:
		return "closed here"
	case ClosedByPeer:
		return "closed by peer"
	case TimedOut:
		return "timed out"
	case Replaced:
		return "replaced"
	case Violation:
		return "protocol violation"
	}
	return "unknown"
}
