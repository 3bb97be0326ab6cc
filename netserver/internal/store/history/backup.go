package history

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
)

const (
	magic         = "LAMPBKUP"
	formatVersion = 1
	// Magic, version and position. Every version keeps the first two and the
	// closing checksum, so that a newer backup is never taken for a damaged one.
	headerSize   = 8 + 4 + 8
	checksumSize = 4
	namePattern  = "%016x-%s.backup"
	timeLayout   = "20060102T150405Z"
)

// Backup names a file that holds every row as of one batch.
type Backup struct {
	Position journal.Position
	At       time.Time
}

// Name is the file's name.
func (b Backup) Name() string {
	return fmt.Sprintf(namePattern, uint64(b.Position), b.At.UTC().Format(timeLayout))
}

// List returns the backups in a folder, newest first, without reading them.
func List(fsys journal.FS) ([]Backup, error) {
	names, err := fsys.List()
	slices.Sort(names)
	var backups []Backup
	for _, name := range slices.Backward(names) {
		var b Backup
		var stamp string
		if _, err := fmt.Sscanf(name, "%16x-%16s", &b.Position, &stamp); err != nil {
			continue
		}
		if b.At, _ = time.Parse(timeLayout, stamp); b.Name() == name {
			backups = append(backups, b)
		}
	}
	return backups, err
}

func checksum(data []byte) uint32 {
	return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
}

// Encode returns the file for the rows as of a position.
func Encode(position journal.Position, rows kv.Reader) ([]byte, error) {
	data := binary.BigEndian.AppendUint32([]byte(magic), formatVersion)
	data = binary.BigEndian.AppendUint64(data, uint64(position))
	err := rows.Scan("", func(key string, value []byte) error {
		data = append(binary.AppendUvarint(data, uint64(len(key))), key...)
		data = append(binary.AppendUvarint(data, uint64(len(value))), value...)
		return nil
	})
	return binary.BigEndian.AppendUint32(data, checksum(data)), err
}

// decode checks a file and hands each row to fn. The slices point into data.
func decode(data []byte, position journal.Position, fn func(key, value []byte)) error {
	end := len(data) - checksumSize
	if end < headerSize || string(data[:8]) != magic || binary.BigEndian.Uint32(data[end:]) != checksum(data[:end]) {
		return journal.ErrDamaged
	}
	if version := binary.BigEndian.Uint32(data[8:]); version > formatVersion {
		return fmt.Errorf("%w (a backup has format %d)", journal.ErrNewer, version)
	}
	if journal.Position(binary.BigEndian.Uint64(data[12:])) != position {
		return journal.ErrDamaged
	}
	for rest := data[headerSize:end]; len(rest) > 0; {
		var fields [2][]byte
		for i, limit := range [2]int{journal.MaxKey, journal.MaxValue} {
			length, n := binary.Uvarint(rest)
			if n <= 0 || length > uint64(min(limit, len(rest)-n)) {
				return journal.ErrDamaged
			}
			fields[i], rest = rest[n:n+int(length)], rest[n+int(length):]
		}
		fn(fields[0], fields[1])
	}
	return nil
}

func (b Backup) read(fsys journal.FS, fn func(key, value []byte)) error {
	data, err := fsys.ReadFile(b.Name())
	if err != nil {
		return err
	}
	return decode(data, b.Position, fn)
}

// Verify reads the whole file. Its error is ErrDamaged, ErrNewer or the disk's.
func (b Backup) Verify(fsys journal.FS) error { return b.read(fsys, func(_, _ []byte) {}) }

// Load returns the backup's rows. The zero Backup is the empty store before the first batch.
func (b Backup) Load(fsys journal.FS) (*State, error) {
	state := &State{Rows: Rows{}, Position: b.Position}
	if b.Position == 0 {
		return state, nil
	}
	return state, b.read(fsys, func(key, value []byte) { state.Rows[string(key)] = value })
}
