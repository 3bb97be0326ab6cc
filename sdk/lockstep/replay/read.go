package replay

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/proto/ticks"
)

// Replay is a file that has passed every check.
type Replay struct {
	Header
	// Ticks is how many it holds.
	Ticks int

	startSum uint64
	state    []byte
	records  []byte // for each tick, a delta and a checksum
}

// ReadFile reads the replay at a path.
func ReadFile(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return read(file, info.Size() > MaxSize)
}

// Read reads a whole replay, or says why it is refused.
func Read(in io.Reader) (*Replay, error) { return read(in, false) }

func read(in io.Reader, tooLarge bool) (*Replay, error) {
	const opening = len(magic) + 2
	data, err := io.ReadAll(io.LimitReader(in, int64(opening)))
	switch {
	case err != nil:
		return nil, err
	case !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]):
		return nil, ErrNotReplay
	case len(data) < opening:
		return nil, ErrCut
	}
	switch format := binary.LittleEndian.Uint16(data[len(magic):]); {
	case format > version:
		return nil, fmt.Errorf("%w: it has format %d, and this build reads format %d", ErrNewer, format, version)
	case format == 0:
		return nil, fmt.Errorf("%w: it has no format number", ErrDamaged)
	case tooLarge:
		return nil, ErrTooLarge
	}
	data, err = io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(data), in), MaxSize+1))
	end := len(data) - trailerSize
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxSize:
		return nil, ErrTooLarge
	case end < opening || !bytes.Contains(data, []byte(endMark)):
		return nil, ErrCut
	case !bytes.HasSuffix(data, []byte(endMark)):
		return nil, fmt.Errorf("%w: something follows its end", ErrDamaged)
	case xxhash.Sum64(data[:end+4]) != binary.LittleEndian.Uint64(data[end+4:]):
		return nil, fmt.Errorf("%w: its contents do not match its checksum", ErrDamaged)
	}
	r := &Replay{}
	if err := r.parse(data[opening:end], binary.LittleEndian.Uint32(data[end:])); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return r, nil
}

func (r *Replay) parse(data []byte, count uint32) (err error) {
	if r.records, err = r.cutHeader(data); err != nil {
		return err
	}
	for rest := r.records; len(rest) > 0; r.Ticks++ {
		_, after, ok := r.format().Cut(rest)
		if !ok || len(after) < 8 || r.First+r.Ticks >= ticks.MaxTick {
			return fmt.Errorf("tick %d cannot be read", r.First+r.Ticks)
		}
		rest = after[8:]
	}
	if uint32(r.Ticks) != count {
		return fmt.Errorf("it holds %d ticks, and claims %d", r.Ticks, count)
	}
	return nil
}
