package link

import (
	"crypto/cipher"
	"encoding/binary"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"
)

// The first byte of a datagram. Below typeOffer it starts a sealed datagram;
// 0xF0 and above belong to discovery.
const (
	flagLongNumber = 0x40
	typeOffer      = 0x80
	typeAnswer     = 0x81
	typeFinish     = 0x82
)

const (
	idMask      = 1<<14 - 1
	shortHeader = 4
	longHeader  = 6
	tagSize     = chacha20poly1305.Overhead
	// shortNumberReach is how far past the last acknowledged datagram a 16-bit
	// number is used: half of what the peer can expand, to allow for reordering.
	shortNumberReach = 1 << 14
)

// linkID names a link in both directions. The server picks it; zero is none.
type linkID uint16

// header is the part of a sealed datagram that is authenticated but not hidden.
type header struct {
	id        linkID
	size      int
	truncated uint64
	bits      uint
}

func parseHeader(datagram []byte) (header, bool) {
	if len(datagram) < shortHeader+tagSize {
		return header{}, false
	}
	id := linkID(binary.BigEndian.Uint16(datagram) & idMask)
	if datagram[0]&flagLongNumber == 0 {
		return header{id, shortHeader, uint64(binary.BigEndian.Uint16(datagram[2:])), 16}, true
	}
	long := header{id, longHeader, uint64(binary.BigEndian.Uint32(datagram[2:])), 32}
	return long, len(datagram) >= longHeader+tagSize
}

func appendHeader(out []byte, id linkID, number, largestAcked uint64) []byte {
	if number-largestAcked < shortNumberReach {
		out = binary.BigEndian.AppendUint16(out, uint16(id))
		return binary.BigEndian.AppendUint16(out, uint16(number))
	}
	out = binary.BigEndian.AppendUint16(out, uint16(id)|flagLongNumber<<8)
	return binary.BigEndian.AppendUint32(out, uint32(number))
}

// expand returns the number nearest to expected that ends in the given bits.
func expand(truncated uint64, bits uint, expected uint64) uint64 {
	span := uint64(1) << bits
	ahead := (truncated - expected) & (span - 1)
	if ahead >= span/2 && expected+ahead >= span {
		return expected + ahead - span
	}
	return expected + ahead
}

// sealer is one direction's key. It is Noise's ChaChaPoly with the datagram's
// number as the nonce, called directly because noise.Cipher allocates each time.
type sealer struct {
	aead  cipher.AEAD
	nonce [chacha20poly1305.NonceSize]byte
}

func newSealer(state *noise.CipherState) sealer {
	key := state.UnsafeKey()
	aead, err := chacha20poly1305.New(key[:])
	if err != nil {
		panic(err) // only a key of the wrong size fails, and this is an array
	}
	return sealer{aead: aead}
}

// seal encrypts what follows the header in place, and appends the tag.
func (s *sealer) seal(datagram []byte, headerSize int, number uint64) []byte {
	binary.LittleEndian.PutUint64(s.nonce[4:], number)
	head := datagram[:headerSize]
	return s.aead.Seal(head, s.nonce[:], datagram[headerSize:], head)
}

// open appends the datagram's frames to out, if it is authentic.
func (s *sealer) open(out, datagram []byte, headerSize int, number uint64) ([]byte, bool) {
	binary.LittleEndian.PutUint64(s.nonce[4:], number)
	frames, err := s.aead.Open(out, s.nonce[:], datagram[headerSize:], datagram[:headerSize])
	return frames, err == nil
}
