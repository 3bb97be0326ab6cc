package inspect

import (
	"reflect"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// Sum hashes what Fields would list, much faster: it reads lists of plain values
// straight from memory. Sums can be compared only within one process.
func Sum(state any) uint64 {
	hash := xxhash.New()
	var text []byte
	w := walker{emit: func(path []byte, value string) {
		text = append(append(append(append(text[:0], path...), '\t'), value...), '\n')
		_, _ = hash.Write(text)
	}}
	w.bulk = func(path []byte, list reflect.Value) bool {
		if list.Len() == 0 || !list.Index(0).CanAddr() {
			return false
		}
		element := list.Type().Elem()
		spans, plain := appendSpans(nil, element, 0)
		if !plain {
			return false
		}
		size := int(element.Size())
		memory := unsafe.Slice((*byte)(list.Index(0).Addr().UnsafePointer()), list.Len()*size)
		if len(spans) != 1 || spans[0] != (span{0, size}) {
			text = text[:0]
			for ; len(memory) > 0; memory = memory[size:] {
				for _, s := range spans {
					text = append(text, memory[s.start:s.end]...)
				}
			}
			memory = text
		}
		_, _ = hash.Write(path)
		_, _ = hash.Write(memory)
		return true
	}
	w.run(reflect.ValueOf(state))
	return hash.Sum64()
}

// span is bytes of a value that are neither padding nor skipped.
type span struct{ start, end int }

func appendSpans(spans []span, t reflect.Type, offset int) (_ []span, plain bool) {
	plain = true
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && plain; i++ {
			if field := t.Field(i); !skipped(t, field) {
				spans, plain = appendSpans(spans, field.Type, offset+int(field.Offset))
			}
		}
	case kind == reflect.Array:
		for i := 0; i < t.Len() && plain; i++ {
			spans, plain = appendSpans(spans, t.Elem(), offset+i*int(t.Elem().Size()))
		}
	case kind > reflect.Uintptr: // not a boolean or an integer
		return nil, false
	case len(spans) > 0 && spans[len(spans)-1].end == offset:
		spans[len(spans)-1].end += int(t.Size())
	default:
		spans = append(spans, span{offset, offset + int(t.Size())})
	}
	return spans, plain
}
