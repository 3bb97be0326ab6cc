package link

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"

	"golang.org/x/crypto/curve25519"
)

// Key is an X25519 public key: the lasting name of a player or a host.
type Key [32]byte

var errBadKey = errors.New("a key is 43 characters of base64url")

// ParseKey reads the form that String writes, and no other spelling of it.
func ParseKey(text string) (Key, error) {
	raw, err := base64.RawURLEncoding.DecodeString(text)
	key, ok := KeyFromBytes(raw)
	if err != nil || !ok || key.String() != text {
		return Key{}, errBadKey
	}
	return key, nil
}

// KeyFromBytes copies raw, and reports whether it was exactly 32 bytes long.
func KeyFromBytes(raw []byte) (Key, bool) {
	if len(raw) != len(Key{}) {
		return Key{}, false
	}
	return Key(raw), true
}

// String returns the key as unpadded base64url.
func (k Key) String() string { return base64.RawURLEncoding.EncodeToString(k[:]) }

// IsZero reports whether k is the zero Key, which names nobody.
func (k Key) IsZero() bool { return k == Key{} }

// MarshalText writes the key as String does.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the key as ParseKey does. On an error k is unchanged.
func (k *Key) UnmarshalText(text []byte) error {
	key, err := ParseKey(string(text))
	if err != nil {
		return err
	}
	*k = key
	return nil
}

// Identity is a static key pair.
type Identity struct {
	Public  Key
	Private [32]byte
}

// NewIdentity makes a key pair from 32 bytes of rand.
func NewIdentity(rand io.Reader) (Identity, error) {
	var private [32]byte
	if _, err := io.ReadFull(rand, private[:]); err != nil {
		return Identity{}, fmt.Errorf("make a key: %w", err)
	}
	return IdentityFromPrivate(private)
}

// IdentityFromPrivate rebuilds a key pair from its stored half.
func IdentityFromPrivate(private [32]byte) (Identity, error) {
	public, err := curve25519.X25519(private[:], curve25519.Basepoint)
	if err != nil {
		return Identity{}, fmt.Errorf("derive a public key: %w", err)
	}
	return Identity{Public: Key(public), Private: private}, nil
}
