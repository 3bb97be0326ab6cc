package coop

import (
	"bytes"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
)

// maxHeld bounds the packets that wait for a change to the hunt which they
// overtook. It is the host's own bound on a link's queue.
const maxHeld = 4 << 20

// incoming is the state of receiving game packets on one link.
type incoming struct {
	// newest is the link's order of the newest unreliable packet, by seat and channel.
	newest    [pb.Seats]*[256]uint64
	held      [][]byte
	heldBytes int
	// packet is the one event that every packet is returned in.
	packet *Packet
}

func (c *Client) receivePacket(m link.Message) {
	in := &c.incoming
	header, payload, ok := packet.Parse(m.Body)
	switch {
	case !ok || c.config.Launcher:
	case m.Class == link.Unreliable:
		if in.newest[header.Member] == nil {
			in.newest[header.Member] = new([256]uint64)
		}
		switch newest := &in.newest[header.Member][header.Channel]; {
		case m.Order <= *newest:
			c.traceReceive(packet.Stale, header, len(payload))
		case c.early(header):
			c.traceReceive(packet.EarlyVisit, header, len(payload))
		default:
			*newest = m.Order
			c.deliver(header, payload)
		}
	case len(in.held) == 0 && !c.early(header):
		c.deliver(header, payload)
	case in.heldBytes+len(m.Body) <= maxHeld:
		in.held = append(in.held, bytes.Clone(m.Body))
		in.heldBytes += len(m.Body) + arrivalOverhead
	case c.linked():
		c.conn.Abort() // the next link reports the gap
	}
}

// early reports whether a packet has overtaken a change that it depends on.
func (c *Client) early(header packet.Header) bool {
	return !c.hunt.current || header.Scope > c.hunt.revision
}

// releasePacket delivers one held packet, if its turn has come.
func (c *Client) releasePacket() bool {
	in := &c.incoming
	if len(in.held) == 0 {
		return false
	}
	header, payload, _ := packet.Parse(in.held[0])
	if c.early(header) {
		return false
	}
	in.heldBytes -= len(in.held[0]) + arrivalOverhead
	in.held = in.held[1:]
	c.deliver(header, payload)
	return true
}

// deliver drops a packet from an earlier hunt, one from an earlier link of its sender's, whose Gap has
// been reported, and one from an earlier visit of either member. The last
// reliable packets of a member who has left still arrive.
func (c *Client) deliver(header packet.Header, payload []byte) {
	h := &c.hunt
	sender := h.hunters[header.Member]
	channel, known := c.config.Profile.Channel(int(header.Channel))
	switch {
	case !known:
		c.traceReceive(packet.UnknownChannel, header, len(payload))
	case sender == nil || !sender.Present && !header.Reliable:
		c.traceReceive(packet.Absent, header, len(payload))
	case header.Scope < max(sender.Joined, h.hunters[h.seat].GetJoined()):
		c.traceReceive(packet.OldLink, header, len(payload))
	case channel.Route != profile.Team && (header.Scope < sender.Placed || header.Visit != h.visit):
		c.traceReceive(packet.OldVisit, header, len(payload))
	default:
		if c.incoming.packet == nil {
			c.incoming.packet = &Packet{}
		}
		*c.incoming.packet = Packet{From: int(header.Member), Channel: int(header.Channel), Data: payload}
		c.emit(c.incoming.packet)
	}
}
