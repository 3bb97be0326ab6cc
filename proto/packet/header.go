// Package packet is what the SDK and the server agree on about game packets:
// the header before the game's bytes, the routes, and how fast one may send.
package packet

import (
	"encoding/binary"
	"math"
)

// Seats is a set of a team's seats, one bit each.
type Seats uint64

// Seat returns the set that holds only seat n.
func Seat(n int) Seats { return 1 << n }

// Has reports whether seat n is in the set.
func (s Seats) Has(n int) bool { return s&Seat(n) != 0 }

// MaxHeader is the most bytes that a header takes.
const MaxHeader = 2 + 2*binary.MaxVarintLen32 + binary.MaxVarintLen64

const (
	reliableBit = 0x80
	seatMask    = 0x3f
)

// Header precedes the game's bytes.
type Header struct {
	Channel  uint8
	Reliable bool
	// Member is the sender's seat. The host sets it, whatever the sender wrote.
	Member uint8
	// Map is where the sender stands.
	Map uint32
	// Visit is the sender's visit going up, and the recipient's going down.
	Visit uint32
	// Scope is, going up, the Seats that the sender chose, or 0 for all. Going
	// down it is the revision of the hunt that the packet depends on.
	Scope uint64
}

// Append encodes the header.
func (h Header) Append(dst []byte) []byte {
	member := h.Member & seatMask
	if h.Reliable {
		member |= reliableBit
	}
	dst = append(dst, h.Channel, member)
	dst = binary.AppendUvarint(dst, uint64(h.Map))
	dst = binary.AppendUvarint(dst, uint64(h.Visit))
	return binary.AppendUvarint(dst, h.Scope)
}

// Parse splits a Game message into its header and the game's bytes.
func Parse(message []byte) (h Header, payload []byte, ok bool) {
	if len(message) < 2 {
		return Header{}, nil, false
	}
	payload = message[2:]
	var fields [3]uint64
	for i := range fields {
		value, size := binary.Uvarint(payload)
		if size <= 0 {
			return Header{}, nil, false
		}
		fields[i], payload = value, payload[size:]
	}
	if fields[0] > math.MaxUint32 || fields[1] > math.MaxUint32 {
		return Header{}, nil, false
	}
	return Header{
		Channel:  message[0],
		Reliable: message[1]&reliableBit != 0,
		Member:   message[1] & seatMask,
		Map:      uint32(fields[0]),
		Visit:    uint32(fields[1]),
		Scope:    fields[2],
	}, payload, true
}
