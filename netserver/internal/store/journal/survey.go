package journal

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
)

// Survey is all that can be read of a journal, however damaged.
type Survey struct {
	// Last is the newest batch of which there is any sign.
	Last Position
	// Damaged names each segment that does not hold all it should.
	Damaged []string

	payloads map[Position][]byte
}

// Read surveys every segment and changes nothing. What a crash leaves is no damage.
func Read(fsys FS) (*Survey, error) {
	firsts, err := listSegments(fsys)
	if err != nil {
		return nil, err
	}
	v := &Survey{payloads: map[Position][]byte{}}
	// A newest segment without a header was never begun, and ends no other.
	unstarted := Position(0)
	if n := len(firsts); n > 1 || n == 1 && firsts[0] == 1 {
		if _, err := readSegment(fsys, firsts[n-1]); errors.Is(err, errUnstarted) {
			firsts, unstarted = firsts[:n-1], firsts[n-1]
			v.Last = unstarted - 1
		}
	}
	for i, first := range firsts {
		newest, limit := i == len(firsts)-1, ^Position(0)
		if !newest {
			limit = firsts[i+1]
		}
		v.Last = max(v.Last, first-1)
		s, err := readSegment(fsys, first)
		if s == nil {
			return nil, err
		}
		if err != nil || newest && (!s.tailIsTorn() || s.next() < unstarted) || !newest && s.next() < limit {
			v.Damaged = append(v.Damaged, segmentName(first))
			v.salvage(s, limit)
		}
		for n, payload := range s.payloads {
			if position := first + Position(n); position < limit {
				v.payloads[position], v.Last = payload, max(v.Last, position)
			}
		}
	}
	return v, nil
}

// salvage finds the records that follow an unreadable stretch.
func (v *Survey) salvage(s *segment, limit Position) {
	size := int64(len(s.data))
	limit = min(limit, s.first+Position(size/recordHeaderSize)+1)
	for offset := s.end; offset < size; offset++ {
		header, ok := decodeRecordHeader(s.data, offset)
		if !ok || header.position < s.next() || header.position >= limit {
			continue
		}
		v.Last = max(v.Last, header.position)
		if header.end > size {
			continue
		}
		if payload := s.data[offset+recordHeaderSize : header.end]; checksum(payload) == header.checksum {
			v.payloads[header.position], offset = payload, header.end-1
		}
	}
}

// Batch returns the batch at a position, if it is readable.
func (v *Survey) Batch(position Position) (*kv.Batch, bool) {
	payload, ok := v.payloads[position]
	if !ok {
		return nil, false
	}
	return decodeBatch(payload)
}

// Begin starts a journal in an empty folder, to follow a position that a backup holds.
func Begin(fsys FS, after Position) (*Journal, error) {
	j := &Journal{SegmentSize: defaultSegmentSize, fs: fsys, last: after}
	if err := j.startSegment(); err != nil {
		j.Close()
		return nil, fmt.Errorf("starting the journal: %w", err)
	}
	return j, nil
}

// Trim removes the segments that hold nothing after a position, which must be
// before the newest batch. It may run while another goroutine appends.
func Trim(fsys FS, through Position) error {
	firsts, err := listSegments(fsys)
	for i := 0; err == nil && i+1 < len(firsts) && firsts[i+1] <= through+1; i++ {
		// Removals reach the disk oldest first, or a power cut would leave a hole.
		if err = fsys.SyncDir(); err == nil {
			err = fsys.Remove(segmentName(firsts[i]))
		}
	}
	return err
}

// After yields, in order, the later positions that have a record.
func (v *Survey) After(after Position) iter.Seq[Position] {
	positions := slices.Sorted(maps.Keys(v.payloads))
	i, _ := slices.BinarySearch(positions, after+1)
	return slices.Values(positions[i:])
}

// SizeAfter returns the bytes of the batches after a position.
func (v *Survey) SizeAfter(after Position) (size int64) {
	for position, payload := range v.payloads {
		if position > after {
			size += int64(len(payload))
		}
	}
	return size
}
