package journal

import (
	"encoding/binary"
	"fmt"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
)

// The limits of a batch, in bytes. They are checked before it is written,
// because a record that Badger cannot take would fail every later replay.
const (
	// MaxKey is far above any key made of ids, and far below Badger's limit.
	MaxKey = 4096
	// MaxValue is under the size at which Badger moves a value to its value
	// log, whose writes are not ordered with those of its tables.
	MaxValue = 1_000_000
	// MaxBatch bounds Size, and so the memory for one record: several whole worlds.
	MaxBatch = 128 << 20

	maxOpOverhead = 1 + 2 + 3 // the kind, and the varints of MaxKey and MaxValue
)

// Size returns an upper bound on a batch's encoded length.
func Size(batch *kv.Batch) int {
	size := 0
	for _, op := range batch.Ops {
		size += maxOpOverhead + len(op.Key) + len(op.Value)
	}
	return size
}

// Check returns an error that wraps ErrInvalid if the batch breaks a limit.
func Check(batch *kv.Batch) error {
	for _, op := range batch.Ops {
		switch {
		case op.Kind != kv.Put && op.Kind != kv.Delete && op.Kind != kv.DeletePrefix:
			return fmt.Errorf("%w: unknown operation %d", ErrInvalid, op.Kind)
		case len(op.Key) > MaxKey:
			return fmt.Errorf("%w: a key of %d bytes, over the limit of %d", ErrInvalid, len(op.Key), MaxKey)
		case len(op.Value) > MaxValue:
			return fmt.Errorf("%w: %d bytes for row %q, over the limit of %d", ErrInvalid, len(op.Value), op.Key, MaxValue)
		}
	}
	if size := Size(batch); size > MaxBatch {
		return fmt.Errorf("%w: %d bytes, over the limit of %d", ErrInvalid, size, MaxBatch)
	}
	return nil
}

func appendBatch(data []byte, batch *kv.Batch) []byte {
	for _, op := range batch.Ops {
		data = append(data, byte(op.Kind))
		data = binary.AppendUvarint(data, uint64(len(op.Key)))
		data = append(data, op.Key...)
		if op.Kind == kv.Put {
			data = binary.AppendUvarint(data, uint64(len(op.Value)))
			data = append(data, op.Value...)
		}
	}
	return data
}

// decodeBatch reads a record's payload. The values point into data.
func decodeBatch(data []byte) (*kv.Batch, bool) {
	batch := &kv.Batch{}
	for len(data) > 0 {
		op := kv.Op{Kind: kv.OpKind(data[0])}
		key, rest, ok := cutField(data[1:])
		if ok && op.Kind == kv.Put {
			op.Value, rest, ok = cutField(rest)
		}
		if !ok {
			return nil, false
		}
		op.Key, data = string(key), rest
		batch.Ops = append(batch.Ops, op)
	}
	return batch, Check(batch) == nil
}

func cutField(data []byte) (field, rest []byte, ok bool) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return nil, nil, false
	}
	end := n + int(length)
	return data[n:end:end], data[end:], true
}
