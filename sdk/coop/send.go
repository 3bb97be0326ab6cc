package coop

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
)

const (
	// maxQueued is the reliable backlog at which Send says ErrBusy. The link's
	// own bound is well above it, so a packet that was taken is never refused later.
	maxQueued = 1 << 20
	// maxFrameAge sends the packets of a game that does not call Flush.
	maxFrameAge = 50 * time.Millisecond
	// mergeDepth is how far back an equal send is looked for.
	mergeDepth = 64
)

// outgoing is the frame's packets, held so that equal ones can be merged.
type outgoing struct {
	packets   []framePacket
	bytes     []byte
	began     time.Time
	allowance packet.Allowance
	head      [packet.MaxHeader]byte
}

type framePacket struct {
	header packet.Header
	data   []byte
}

// Send sends a packet to every member whom its channel's route allows, at the
// next Flush. It copies data. A packet that the route gives to nobody is no error.
func (c *Client) Send(channel int, data []byte) error { return c.send(0, channel, data) }

// SendTo is Send for one member. Equal sends to several members in one frame go
// to the host as a single packet.
func (c *Client) SendTo(seat, channel int, data []byte) error {
	if seat < 0 || seat >= pb.Seats {
		return fmt.Errorf("%w: there is no seat %d", ErrInvalid, seat)
	}
	return c.send(packet.Seat(seat), channel, data)
}

// SendToSeats is Send for the members whose seats' bits are set. After an error
// none of them gets the packet.
func (c *Client) SendToSeats(seats uint64, channel int, data []byte) error {
	if seats == 0 {
		return nil
	}
	return c.send(packet.Seats(seats), channel, data)
}

func (c *Client) send(chosen packet.Seats, number int, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.inHunt(); err != nil {
		return err
	}
	rules, h, out := c.config.Profile, &c.hunt, &c.outgoing
	channel, ok := rules.Channel(number)
	stopped := func(rule packet.Verdict) { c.traceSend(rule, chosen, number, len(data)) }
	switch {
	case !ok:
		stopped(packet.UnknownChannel)
		return fmt.Errorf("%w: %d", ErrChannel, number)
	case len(data) > rules.MaxPacket:
		stopped(packet.TooLarge)
		return fmt.Errorf("%w: a packet is at most %d bytes, not %d", ErrTooLarge, rules.MaxPacket, len(data))
	case !c.linked() || !h.current:
		stopped(packet.Unlinked)
		return ErrNotConnected
	}
	if c.seeding() && !h.placed() && channel.Route != profile.Team {
		stopped(packet.Loading)
		return nil // still loading, as far as the team knows
	}
	board := h.board()
	if channel.Reliable && channel.Route == profile.Team {
		// A member who has left may be back before earlier packets reach the host.
		// Leaving this one out would then make a hole after their Gap.
		board.Present |= h.everPresent()
	}
	_, verdict := board.Recipients(channel.Route, chosen)
	header := packet.Header{Channel: uint8(number), Reliable: channel.Reliable, Map: h.onMap, Visit: h.visit, Scope: uint64(chosen)}
	if verdict != packet.Passed {
		if verdict == packet.Alone && chosen&^board.Present != 0 {
			verdict = packet.Absent
		}
		stopped(verdict)
		return nil
	}
	if chosen != 0 && out.merge(header, data) {
		return nil
	}
	now := c.platform.Now()
	if channel.Reliable && c.conn.Queued(link.Reliable)+len(out.bytes) > maxQueued {
		stopped(packet.QueueFull)
		return ErrBusy
	}
	if !out.allowance.Spend(now, len(data)) {
		stopped(packet.TooFast)
		return ErrBusy
	}
	if len(out.packets) == 0 {
		out.began = now
	}
	start := len(out.bytes)
	out.bytes = append(out.bytes, data...)
	out.packets = append(out.packets, framePacket{header, out.bytes[start:]})
	return nil
}

// merge adds a recipient to an equal packet of this frame, unless that would
// move it ahead of another packet for the same member.
func (out *outgoing) merge(header packet.Header, data []byte) bool {
	recent := out.packets[max(0, len(out.packets)-mergeDepth):]
	for i, p := range slices.Backward(recent) {
		if p.header.Scope == 0 || p.header.Scope&header.Scope != 0 {
			return false
		}
		if p.header.Channel == header.Channel && p.header.Visit == header.Visit && bytes.Equal(p.data, data) {
			recent[i].header.Scope |= header.Scope
			return true
		}
	}
	return false
}

// endFrame hands the frame's packets to the link.
func (c *Client) endFrame() {
	out := &c.outgoing
	for _, p := range out.packets {
		class := link.Unreliable
		if p.header.Reliable {
			class = link.Reliable
		}
		// It fails only on a link that has ended, which the recipients hear as a Gap.
		_ = c.conn.Send(class, p.header.Append(out.head[:0]), p.data)
	}
	out.reset()
}

func (out *outgoing) reset() { out.packets, out.bytes = out.packets[:0], out.bytes[:0] }

func (out *outgoing) overdue(now time.Time) bool {
	return len(out.packets) > 0 && now.Sub(out.began) >= maxFrameAge
}

// board is the hunt as this game knows it.
func (h *hunt) board() packet.Board {
	board := packet.Board{Sender: h.seat, Map: h.onMap}
	for seat, m := range h.hunters {
		if !m.GetPresent() {
			continue
		}
		board.Present |= packet.Seat(seat)
		switch m.Map {
		case 0:
			board.Loading |= packet.Seat(seat)
		case h.onMap:
			board.Here |= packet.Seat(seat)
		}
	}
	if owner := h.owners[h.onMap]; owner != nil && owner.Seat < pb.Seats && (int(owner.Seat) != h.seat || h.placed()) {
		board.Owner = packet.Seat(int(owner.Seat))
	}
	return board
}

// everPresent is the members who have been in the hunt.
func (h *hunt) everPresent() (seats packet.Seats) {
	for seat, m := range h.hunters {
		if m != nil {
			seats |= packet.Seat(seat)
		}
	}
	return seats
}
