package link

import "encoding/binary"

// The kinds of frame. A frame is its kind, a varint length and a body.
const (
	kindPing      = 0x01
	kindAck       = 0x02
	kindGoodbye   = 0x03
	kindChallenge = 0x04
	kindResponse  = 0x05
	// kindPatient says that its sender does not need a prompt ack for each piece while it repeats.
	kindPatient = 0x06

	// Pieces take the sixteen kinds from 0x10: four to a class, in the order of
	// the classes, which makes 0x10-0x17 Game and 0x18-0x1F Proto.
	kindPiece     = 0x10
	kindPieceMask = 0xF0
	// flagMore marks a piece that does not end its message. On Unreliable it
	// marks every piece of a message that has several.
	flagMore = 0x01
	// flagFollows stands for the number of a piece that follows on from the
	// previous piece of its class in the datagram.
	flagFollows = 0x02
)

// orderBits is the room for a frame's index below the datagram's number in an
// Unreliable message's Order. A datagram holds at most 590 frames.
const orderBits = 10

func pieceKind(class Class) byte { return kindPiece | byte(class)<<2 }

func pieceClass(kind byte) Class { return Class(kind >> 2 & 3) }

// cutFrame splits off the first frame of frames, which must not be empty.
func cutFrame(frames []byte) (kind byte, body, rest []byte, ok bool) {
	size, rest, ok := cutVarint(frames[1:])
	if !ok || size > uint64(len(rest)) {
		return 0, nil, nil, false
	}
	return frames[0], rest[:size:size], rest[size:], true
}

func cutVarint(data []byte) (value uint64, rest []byte, ok bool) {
	value, size := binary.Uvarint(data)
	if size <= 0 {
		return 0, nil, false
	}
	return value, data[size:], true
}

// draft is a datagram being filled.
type draft struct {
	bytes      []byte
	headerSize int
	number     uint64
	frames     uint64
	wantsAck   bool
	// follows holds, for each class, the number that flagFollows would stand
	// for, or zero before its first piece.
	follows [classCount]uint64
}

// add appends a frame whose body is prefix and then data, if there is room.
func (d *draft) add(kind byte, prefix, data []byte) bool {
	size := len(prefix) + len(data)
	overhead := 2
	if size >= 0x80 {
		overhead++
	}
	if len(d.bytes)+overhead+size > MaxDatagram-tagSize {
		return false
	}
	d.bytes = append(d.bytes, kind)
	d.bytes = binary.AppendUvarint(d.bytes, uint64(size))
	d.bytes = append(d.bytes, prefix...)
	d.bytes = append(d.bytes, data...)
	d.frames++
	d.wantsAck = d.wantsAck || wantsAck(kind)
	return true
}

// addPiece appends a piece of a class other than Unreliable, if there is room.
func (d *draft) addPiece(class Class, number uint64, more bool, data []byte) bool {
	kind := pieceKind(class)
	if more {
		kind |= flagMore
	}
	var room [2]byte
	prefix := room[:0]
	if number != 0 && number == d.follows[class] {
		kind |= flagFollows
	} else {
		prefix = binary.BigEndian.AppendUint16(prefix, uint16(number))
	}
	if !d.add(kind, prefix, data) {
		return false
	}
	d.follows[class] = number + 1
	return true
}

// nextOrder returns the Order of the frame that would be added next.
func (d *draft) nextOrder() uint64 { return d.number<<orderBits | d.frames }

// wantsAck reports whether a frame of this kind obliges the peer to acknowledge.
func wantsAck(kind byte) bool {
	return kind != kindAck && kind != kindGoodbye && kind != kindChallenge
}
