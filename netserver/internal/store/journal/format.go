package journal

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
)

const (
	magic         = "LAMPJRNL"
	formatVersion = 1
	segmentSuffix = ".journal"

	// Magic, version, first position, checksum. Every version keeps this layout,
	// so that a newer segment is never mistaken for a damaged one.
	segmentHeaderSize = 8 + 4 + 8 + 4
	// Position, payload length, payload checksum, header checksum.
	recordHeaderSize = 8 + 4 + 4 + 4
)

func checksum(data []byte) uint32 {
	return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
}

func segmentName(first Position) string {
	return fmt.Sprintf("%016x%s", uint64(first), segmentSuffix)
}

func parseSegmentName(name string) (Position, bool) {
	first, err := strconv.ParseUint(strings.TrimSuffix(name, segmentSuffix), 16, 63)
	return Position(first), err == nil && first > 0 && name == segmentName(Position(first))
}

func encodeSegmentHeader(first Position) []byte {
	header := binary.BigEndian.AppendUint32([]byte(magic), formatVersion)
	header = binary.BigEndian.AppendUint64(header, uint64(first))
	return binary.BigEndian.AppendUint32(header, checksum(header))
}

func decodeSegmentHeader(data []byte) (version uint32, first Position, ok bool) {
	if len(data) < segmentHeaderSize || string(data[:8]) != magic {
		return 0, 0, false
	}
	ok = binary.BigEndian.Uint32(data[20:]) == checksum(data[:20])
	return binary.BigEndian.Uint32(data[8:]), Position(binary.BigEndian.Uint64(data[12:])), ok
}

// encodeRecord overwrites buffer with the record that is to lie at offset.
func encodeRecord(buffer []byte, offset int64, position Position, batch *kv.Batch) []byte {
	if size := recordHeaderSize + Size(batch); cap(buffer) < size {
		buffer = make([]byte, size)
	}
	record := appendBatch(buffer[:recordHeaderSize], batch)
	payload := record[recordHeaderSize:]
	binary.BigEndian.PutUint64(record, uint64(position))
	binary.BigEndian.PutUint32(record[8:], uint32(len(payload)))
	binary.BigEndian.PutUint32(record[12:], checksum(payload))
	binary.BigEndian.PutUint32(record[16:], headerChecksum(record, offset))
	return record
}

// headerChecksum includes the offset, so that a copy of a record inside a row's
// value does not pass for a record.
func headerChecksum(header []byte, offset int64) uint32 {
	return checksum(header[:16]) ^ uint32(offset)
}

type recordHeader struct {
	position Position
	end      int64 // of the record in its segment
	checksum uint32
}

func decodeRecordHeader(segment []byte, offset int64) (recordHeader, bool) {
	header := segment[offset:]
	if len(header) < recordHeaderSize || binary.BigEndian.Uint32(header[16:]) != headerChecksum(header, offset) {
		return recordHeader{}, false
	}
	return recordHeader{
		position: Position(binary.BigEndian.Uint64(header)),
		end:      offset + recordHeaderSize + int64(binary.BigEndian.Uint32(header[8:])),
		checksum: binary.BigEndian.Uint32(header[12:]),
	}, true
}
