package ecs

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"
)

// layout is where a type's numbers lie in memory. They are saved in order,
// little-endian and without padding, so that every machine writes the same bytes.
type layout struct {
	fields []field
	size   int // when saved
}

type field struct {
	offset uintptr
	size   int
	kind   reflect.Kind
}

func layoutOf(t reflect.Type) (l layout) {
	if bad := l.add(t, 0); bad != nil {
		panic(fmt.Sprintf("ecs: %v holds the type %v; use only booleans, sized integers, arrays and structs", t, bad))
	}
	return l
}

func (l *layout) add(t reflect.Type, offset uintptr) (bad reflect.Type) {
	switch t.Kind() {
	case reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		l.fields = append(l.fields, field{offset, int(t.Size()), t.Kind()})
		l.size += int(t.Size())
	case reflect.Array:
		for i := 0; i < t.Len() && bad == nil; i++ {
			bad = l.add(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case reflect.Struct:
		for i := 0; i < t.NumField() && bad == nil; i++ {
			bad = l.add(t.Field(i).Type, offset+t.Field(i).Offset)
		}
	default:
		return t
	}
	return bad
}

func (l layout) append(dst []byte, value unsafe.Pointer) []byte {
	for _, f := range l.fields {
		switch p := unsafe.Add(value, f.offset); f.size {
		case 1:
			dst = append(dst, *(*uint8)(p))
		case 2:
			dst = binary.LittleEndian.AppendUint16(dst, *(*uint16)(p))
		case 4:
			dst = binary.LittleEndian.AppendUint32(dst, *(*uint32)(p))
		default:
			dst = binary.LittleEndian.AppendUint64(dst, *(*uint64)(p))
		}
	}
	return dst
}

// valid reports whether every boolean in some saved values is 0 or 1.
func (l layout) valid(data []byte) bool {
	start := 0
	for _, f := range l.fields {
		for at := start; f.kind == reflect.Bool && at < len(data); at += l.size {
			if data[at] > 1 {
				return false
			}
		}
		start += f.size
	}
	return true
}

// read takes one value from data, which is valid.
func (l layout) read(value unsafe.Pointer, data []byte) (rest []byte) {
	for _, f := range l.fields {
		switch p := unsafe.Add(value, f.offset); f.size {
		case 1:
			*(*uint8)(p) = data[0]
		case 2:
			*(*uint16)(p) = binary.LittleEndian.Uint16(data)
		case 4:
			*(*uint32)(p) = binary.LittleEndian.Uint32(data)
		default:
			*(*uint64)(p) = binary.LittleEndian.Uint64(data)
		}
		data = data[f.size:]
	}
	return data
}

// extra is a run of values that a game saves beside its world.
type extra struct {
	layout
	first  unsafe.Pointer
	stride uintptr
	count  int
}

func extrasOf(values []any) []extra {
	extras := make([]extra, len(values))
	for i, value := range values {
		v, count := reflect.ValueOf(value), 1
		if v.Kind() == reflect.Slice {
			count = v.Len()
		} else if v.Kind() != reflect.Pointer || v.IsNil() {
			panic(fmt.Sprintf("ecs: an extra must be a slice or point at a value, and this %T does not", value))
		}
		t := v.Type().Elem()
		for ; t.Kind() == reflect.Array; t = t.Elem() {
			count *= t.Len()
		}
		extras[i] = extra{layoutOf(t), v.UnsafePointer(), t.Size(), count}
	}
	return extras
}

func (x extra) at(i int) unsafe.Pointer { return unsafe.Add(x.first, uintptr(i)*x.stride) }
