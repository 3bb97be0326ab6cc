package link

import (
	"crypto/ecdh"
	"encoding/binary"

	"github.com/flynn/noise"
)

// prologue binds a handshake to this protocol.
const prologue = "lamplight link 1"

// The layout of the three handshake datagrams. Each is a type byte, a token,
// and a message of Noise XX; a later build may lengthen any of the payloads.
const (
	keySize       = len(Key{})
	handshakeHead = 1 + len(token{})
	// offerSize is padded past answerSize, so that answering amplifies nothing.
	offerSize     = 128
	answerPayload = 3 // link id, flags
	answerSize    = handshakeHead + keySize + keySize + tagSize + answerPayload + tagSize
	finishSize    = handshakeHead + keySize + tagSize + tagSize

	// flagHeld in an answer says that the server still holds the client's link.
	flagHeld = 0x01
)

// token is a client's random name for one handshake.
type token [8]byte

// fingerprint is the start of a handshake's hash. It tells a link from another
// that was given the same id after a restart.
type fingerprint [8]byte

// oldLink is the payload of an offer: the link that the client still has, if any.
type oldLink struct {
	id          linkID
	fingerprint fingerprint
}

func (o oldLink) payload() []byte {
	payload := make([]byte, offerSize-handshakeHead-keySize)
	binary.BigEndian.PutUint16(payload, uint16(o.id))
	copy(payload[2:], o.fingerprint[:])
	return payload
}

// parseOldLink reads an offer of at least offerSize bytes.
func parseOldLink(offer []byte) oldLink {
	payload := offer[handshakeHead+keySize:]
	return oldLink{linkID(binary.BigEndian.Uint16(payload)), fingerprint(payload[2:])}
}

func handshakeDatagram(kind byte, t token) []byte {
	return append(append(make([]byte, 0, offerSize), kind), t[:]...)
}

func (e *endpoint) newHandshake() (*noise.HandshakeState, error) {
	if e.static == nil {
		static, err := ecdh.X25519().NewPrivateKey(e.identity.Private[:])
		if err != nil {
			return nil, err
		}
		e.static = static
	}
	return noise.NewHandshakeState(noise.Config{
		CipherSuite:   noise.NewCipherSuite(&x25519{static: e.static}, noise.CipherChaChaPoly, noise.HashSHA256),
		Pattern:       noise.HandshakeXX,
		Initiator:     !e.isServer,
		Prologue:      []byte(prologue),
		Random:        e.rand,
		StaticKeypair: noise.DHKey{Private: e.identity.Private[:], Public: e.identity.Public[:]},
	})
}
