package link

import (
	"crypto/ecdh"
	"crypto/subtle"
	"io"

	"github.com/flynn/noise"
)

// x25519 is Noise's 25519 function for one handshake. It keeps its two private keys
// as crypto/ecdh has parsed them. noise.DH25519 parses a key anew for each use, which
// derives the public key again, and so doubles the cost of a handshake's DHs.
type x25519 struct {
	static, ephemeral *ecdh.PrivateKey
}

// GenerateKeypair reads the key itself, since crypto/ecdh would not draw on a seeded source.
func (x *x25519) GenerateKeypair(random io.Reader) (pair noise.DHKey, err error) {
	private := make([]byte, keySize)
	if _, err := io.ReadFull(random, private); err != nil {
		return pair, err
	}
	if x.ephemeral, err = ecdh.X25519().NewPrivateKey(private); err != nil {
		return pair, err
	}
	return noise.DHKey{Private: private, Public: x.ephemeral.PublicKey().Bytes()}, nil
}

func (x *x25519) DH(private, public []byte) ([]byte, error) {
	theirs, err := ecdh.X25519().NewPublicKey(public)
	if err != nil {
		return nil, err
	}
	if x.ephemeral != nil && subtle.ConstantTimeCompare(private, x.ephemeral.Bytes()) == 1 {
		return x.ephemeral.ECDH(theirs)
	}
	return x.static.ECDH(theirs)
}

func (*x25519) DHLen() int     { return keySize }
func (*x25519) DHName() string { return noise.DH25519.DHName() }
