// Package worldfile is one world with its team, as bytes: an export, a restore
// point, a member's copy, or an offer to a host.
//
//	 8  "LAMPWRLD"
//	 4  the format, 1
//	 4  the length of the body
//	    the body: a WorldCopy of coop.proto
//	32  SHA-256 of all the above
//
// Numbers are big-endian. The checksum finds damage, not forgery, so Decode also
// checks every limit that a host relies on.
package worldfile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// MaxSize is about twice the largest world that the limits allow.
	MaxSize = 32 << 20
	// Extension ends the name of a world file.
	Extension = ".lampworld"

	magic      = "LAMPWRLD"
	format     = 1
	headerSize = len(magic) + 4 + 4
)

// Why a file is refused, in words for a player.
var (
	ErrNotAWorld = errors.New("this is not a Lamplight world; choose a file that ends in " + Extension)
	ErrCutShort  = errors.New("this world's file is cut short; copy or export it again")
	ErrAltered   = errors.New("this world's file is damaged or was altered; copy or export it again")
	ErrTooLarge  = errors.New("this file is too large to be a world, which is at most 32 MiB")
	ErrNewer     = errors.New("this world was saved by a newer Lamplight; update this one")
)

// Encode returns a copy's file.
func Encode(c *pb.WorldCopy) []byte {
	body := pb.Encode(c)
	file := append(make([]byte, 0, headerSize+len(body)+sha256.Size), magic...)
	file = binary.BigEndian.AppendUint32(file, format)
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	file = append(file, body...)
	sum := sha256.Sum256(file)
	return append(file, sum[:]...)
}

// Decode reads a file, and returns its copy only if a host could load it.
func Decode(file []byte) (*pb.WorldCopy, error) {
	switch {
	case len(file) > MaxSize:
		return nil, ErrTooLarge
	case len(file) == 0 || !bytes.HasPrefix([]byte(magic), file[:min(len(file), len(magic))]):
		return nil, ErrNotAWorld
	case len(file) < headerSize:
		return nil, ErrCutShort
	case binary.BigEndian.Uint32(file[len(magic):]) > format:
		return nil, ErrNewer
	}
	end := int64(headerSize) + int64(binary.BigEndian.Uint32(file[len(magic)+4:]))
	if int64(len(file)) < end+sha256.Size {
		return nil, ErrCutShort
	}
	c := &pb.WorldCopy{}
	if sum := sha256.Sum256(file[:end]); !bytes.Equal(sum[:], file[end:]) || pb.Decode(file[headerSize:end], c) != nil {
		return nil, ErrAltered
	}
	if err := check(c); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrAltered, err)
	}
	return c, nil
}
