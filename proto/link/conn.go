package link

import (
	"fmt"
	"net/netip"
	"time"

	"github.com/flynn/noise"
)

type connState uint8

const (
	open      connState = iota
	lingering           // closed here, and waiting for the last acks
	ending              // over, but the handler has not heard yet
	ended
)

// Conn is one link. After Handler.Closed it stays safe to call, and does nothing.
type Conn struct {
	// User belongs to the layer above.
	User any

	end         *endpoint
	id          linkID
	fingerprint fingerprint
	peer        Key
	addr        netip.AddrPort
	sendKey     sealer
	receiveKey  sealer

	state       connState
	reason      CloseReason
	trusted     bool
	hunting     bool
	pingWanted  bool
	lastHeard   instant
	lingerUntil instant // zero until a Flush has seen the Close
	trimAt      instant
	stats       Stats

	tickets       uint64
	turn          Class  // the backlog that the paced lane tries first
	fragmentOrder uint64 // of the Unreliable message that is partly sent
	recovery

	replay    replayWindow
	acks      acker
	inboxes   [classCount]inbox
	jigsaws   [jigsawCount]jigsaw
	candidate candidate
	response  response

	awake     bool // on the endpoint's list for the next Flush
	heapIndex int
}

// Stats describes one link. Bytes are whole datagrams, without IP and UDP
// headers and without the handshake.
type Stats struct {
	RTT  time.Duration // smoothed round trip; zero until measured
	Loss float64       // recent share of sent datagrams that were lost, 0 to 1

	BytesSent, BytesReceived         uint64
	DatagramsSent, DatagramsReceived uint64

	Resent   uint64 // messages, or pieces of long ones, sent again
	Repeated uint64 // the same, but before they were known to be lost
	Dropped  uint64 // Unreliable messages that found the queue full or waited too long
}

// newConn makes the link that a finished handshake has earned.
func newConn(end *endpoint, id linkID, addr netip.AddrPort, done *noise.HandshakeState, send, receive *noise.CipherState) *Conn {
	return &Conn{
		end: end, id: id, addr: addr,
		peer:        Key(done.PeerStatic()),
		fingerprint: fingerprint(done.ChannelBinding()),
		sendKey:     newSealer(send),
		receiveKey:  newSealer(receive),
		trusted:     !end.isServer,
		lastHeard:   end.now,
		recovery:    newRecovery(&end.clock, end.isServer),
		acks:        acker{due: never},
	}
}

// Send queues a copy of head followed by body as one message, to leave at the
// next Flush. It returns ErrTooLarge, ErrClosed, or ErrQueueFull when Queued
// would pass 4 MiB (Bulk: 1 MiB). A full Unreliable queue drops the message and
// returns nil. The link stays usable after any error but ErrClosed.
func (c *Conn) Send(class Class, head, body []byte) error {
	err := c.enqueue(class, head, body)
	if err == nil {
		c.end.wake(c)
	}
	return err
}

// SendWithin is Send for a message that may wait so long to share a datagram.
func (c *Conn) SendWithin(patience time.Duration, class Class, head, body []byte) error {
	err := c.enqueue(class, head, body)
	if by := c.end.now + patience; err == nil && by < c.end.timers.deadline(c) {
		c.end.timers.set(c, by)
	}
	return err
}

func (c *Conn) enqueue(class Class, head, body []byte) error {
	switch {
	case class >= classCount:
		return fmt.Errorf("link: no class %d", class)
	case c.state != open:
		return ErrClosed
	case len(head)+len(body) > class.maxMessage():
		return ErrTooLarge
	}
	if bytes := &c.outboxes[Bulk].bytes; class == Bulk {
		bytes.buffer = c.end.spares.lend(bytes.buffer)
	}
	c.tickets++
	if !c.outboxes[class].push(class, c.tickets, head, body) {
		if class != Unreliable {
			return ErrQueueFull
		}
		c.stats.Dropped++
	}
	return nil
}

// Queued returns the bytes of a class from the oldest that the peer has not
// acknowledged onwards; for Unreliable, the bytes not yet sent.
func (c *Conn) Queued(class Class) int {
	if class >= classCount {
		return 0
	}
	return c.outboxes[class].bytes.len()
}

// Close stops handing up messages, waits up to 2 s for the queued Reliable and
// Control messages to be acknowledged, and then says goodbye.
func (c *Conn) Close() {
	if c.state == open {
		c.state = lingering
		c.end.wake(c)
	}
}

// Abort drops what is queued, and says goodbye at the next Flush.
func (c *Conn) Abort() { c.stop(ClosedHere) }

// PeerKey returns the static key that the peer proved in the handshake.
func (c *Conn) PeerKey() Key { return c.peer }

// Addr returns the address that datagrams are sent to. It can change.
func (c *Conn) Addr() netip.AddrPort { return c.addr }

// LastHeard returns when an authentic, new datagram last arrived.
func (c *Conn) LastHeard() time.Time { return c.end.time(c.lastHeard) }

// LastAcked returns when the peer last acknowledged something.
func (c *Conn) LastAcked() time.Time { return c.end.time(c.lastAcked) }

// Stats returns the link's figures so far.
func (c *Conn) Stats() Stats {
	stats := c.stats
	if stats.Loss = c.loss; c.rtt.measured {
		stats.RTT = c.rtt.smoothed
	}
	return stats
}

// SetHunting makes this end send at least every 250 ms instead of each second,
// and makes a client suspect a restart after 750 ms of silence instead of 1.5 s.
func (c *Conn) SetHunting(hunting bool) {
	if c.hunting != hunting {
		c.hunting = hunting
		c.end.wake(c)
	}
}

// Trust tells a server that the peer has been let in. Until then the link holds
// at most 96 KiB of incoming messages, so one over 60 KiB may have to wait, and
// it can be closed to make room for a newcomer. A client trusts from the start.
func (c *Conn) Trust() {
	if !c.trusted && c.state != ended {
		c.trusted = true
		c.end.strangers.trust(c)
	}
}
