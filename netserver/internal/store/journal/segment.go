package journal

import (
	"errors"
	"fmt"
)

// errUnstarted marks a segment whose header a crash cut short. That is expected
// of the newest segment and damage in any other.
var errUnstarted = errors.New("it has no header")

// segment is a segment file, read up to its first record that is not whole.
type segment struct {
	first    Position
	data     []byte
	payloads [][]byte // of the whole records, from first on
	lastAt   int64    // where the last whole thing starts: a record, or the header
	end      int64    // where it ends
}

// readSegment returns the bytes even with ErrDamaged, for what may be salvaged.
func readSegment(fsys FS, first Position) (*segment, error) {
	data, err := fsys.ReadFile(segmentName(first))
	if err != nil {
		return nil, fmt.Errorf("reading the journal: %w", err)
	}
	s := &segment{first: first, data: data, end: segmentHeaderSize}
	version, claimed, ok := decodeSegmentHeader(data)
	switch {
	case !ok && len(data) <= segmentHeaderSize:
		return s, fmt.Errorf("%w: %s: %w", ErrDamaged, segmentName(first), errUnstarted)
	case ok && version > formatVersion:
		return nil, fmt.Errorf("%w (%s has format %d)", ErrNewer, segmentName(first), version)
	case !ok || version == 0 || claimed != first:
		return s, fmt.Errorf("%w: %s has a wrong header", ErrDamaged, segmentName(first))
	}
	for s.readRecord() {
	}
	return s, nil
}

// next returns the position after the segment's whole records.
func (s *segment) next() Position { return s.first + Position(len(s.payloads)) }

func (s *segment) readRecord() bool {
	header, ok := decodeRecordHeader(s.data, s.end)
	if !ok || header.position != s.next() || header.end > int64(len(s.data)) {
		return false
	}
	payload := s.data[s.end+recordHeaderSize : header.end]
	if checksum(payload) != header.checksum {
		return false
	}
	s.payloads = append(s.payloads, payload)
	s.lastAt, s.end = s.end, header.end
	return true
}

// tailIsTorn reports whether the bytes after the whole records can be one
// interrupted write. Any sign of a later write means that they were flushed once.
func (s *segment) tailIsTorn() bool {
	size := int64(len(s.data))
	if header, ok := decodeRecordHeader(s.data, s.end); ok && header.position == s.next() {
		return header.end >= size
	}
	mostRecords := Position(size / recordHeaderSize)
	for offset := s.end; offset < size; offset++ {
		header, ok := decodeRecordHeader(s.data, offset)
		if ok && header.position > s.next() && header.position <= s.next()+mostRecords {
			return false
		}
	}
	return true
}

func (s *segment) damaged() error {
	return fmt.Errorf("%w: batch %d is missing or unreadable at byte %d of %s",
		ErrDamaged, s.next(), s.end, segmentName(s.first))
}

// replay passes on the batches after one position, up to and including another.
func (s *segment) replay(after, through Position, apply Replay) error {
	if s.next() <= through {
		return s.damaged()
	}
	for position := max(s.first, after+1); position <= through; position++ {
		batch, ok := decodeBatch(s.payloads[position-s.first])
		if !ok {
			return fmt.Errorf("%w: batch %d of %s is malformed", ErrDamaged, position, segmentName(s.first))
		}
		if err := apply(position, batch); err != nil {
			return err
		}
	}
	return nil
}
