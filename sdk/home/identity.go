package home

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const keyFile = "key.json"

// storedKey has the public half only as a check: any 32 bytes are a private
// key, so a flipped bit would otherwise make a stranger of the player.
type storedKey struct {
	Format  int      `json:"format"`
	Public  link.Key `json:"public"`
	Private string   `json:"private"`
}

// loadIdentity reads the key at path, or makes one if there is no such file.
func loadIdentity(path string) (link.Identity, error) {
	var stored storedKey
	err := readJSON(path, &stored)
	if errors.Is(err, fs.ErrNotExist) {
		return createIdentity(path)
	}
	if err != nil && !errors.Is(err, errDamaged) {
		return link.Identity{}, err
	}
	if identity, ok := stored.identity(); ok {
		return identity, nil
	}
	return link.Identity{}, fmt.Errorf("your key file %s is damaged; put back a copy of it, "+
		"or delete it to start as a new player whom your teams must invite again", path)
}

func (s storedKey) identity() (link.Identity, bool) {
	private, err := hex.DecodeString(s.Private)
	if err != nil || len(private) != len(link.Identity{}.Private) {
		return link.Identity{}, false
	}
	identity, err := link.IdentityFromPrivate([32]byte(private))
	return identity, err == nil && identity.Public == s.Public
}

func createIdentity(path string) (link.Identity, error) {
	identity, err := link.NewIdentity(rand.Reader)
	if err != nil {
		return link.Identity{}, err
	}
	stored := storedKey{Format: formatVersion, Public: identity.Public, Private: hex.EncodeToString(identity.Private[:])}
	return identity, writeJSON(path, stored)
}
