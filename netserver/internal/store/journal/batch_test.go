package journal

import (
	"reflect"
	"testing"
)

// A checksum keeps FuzzOpen from reaching the payload's decoder.
func FuzzDecodeBatch(f *testing.F) {
	f.Add([]byte("\x01\x01k\x02vv\x02\x01k\x03\x00"))
	f.Fuzz(func(t *testing.T, payload []byte) {
		batch, ok := decodeBatch(payload)
		if !ok {
			return
		}
		encoded := appendBatch(nil, batch)
		if again, ok := decodeBatch(encoded); !ok || !reflect.DeepEqual(again, batch) || len(encoded) > Size(batch) {
			t.Fatalf("%v became %v", batch, again)
		}
	})
}
