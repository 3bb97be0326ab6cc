// Package deep copies a game's whole state.
package deep

import (
	"reflect"
	"unsafe"
)

// Copy makes what to points at equal to what from points at, sharing no memory
// that either could change. It reuses the memory of to, so a state of structs,
// arrays, slices and up to 15 pointers is copied without allocation once it has
// stopped growing. Strings, functions and channels are shared.
func Copy(to, from any) {
	var c copier
	dst, src := reflect.ValueOf(to), reflect.ValueOf(from)
	c.remember(dst, src)
	c.copy(dst.Elem(), src.Elem())
}

// copier keeps pointers that are equal in the source equal in the copy, which
// also ends cycles.
type copier struct {
	few   [16]pair // spares a small state the map
	count int
	more  map[target]unsafe.Pointer
	used  map[unsafe.Pointer]bool
}

type target struct {
	address unsafe.Pointer
	kind    reflect.Type
}

type pair struct {
	from target
	to   unsafe.Pointer
}

func (c *copier) remember(dst, src reflect.Value) {
	p := pair{target{src.UnsafePointer(), src.Type()}, dst.UnsafePointer()}
	if c.count < len(c.few) {
		c.few[c.count] = p
		c.count++
		return
	}
	if c.more == nil {
		c.more, c.used = map[target]unsafe.Pointer{}, map[unsafe.Pointer]bool{}
	}
	c.more[p.from], c.used[p.to] = p.to, true
}

// find returns the copy of what src points at, if there is one, and whether what
// dst points at is the copy of anything.
func (c *copier) find(dst, src reflect.Value) (copied unsafe.Pointer, taken bool) {
	from := target{src.UnsafePointer(), src.Type()}
	for _, p := range c.few[:c.count] {
		if p.from == from {
			return p.to, true
		}
		taken = taken || p.to == dst.UnsafePointer()
	}
	return c.more[from], taken || c.used[dst.UnsafePointer()]
}

// copy takes two addressable values of one type.
func (c *copier) copy(dst, src reflect.Value) {
	if flat(dst.Type()) {
		dst.Set(src)
		return
	}
	switch dst.Kind() {
	case reflect.Struct:
		for i := range dst.NumField() {
			c.copy(open(dst.Field(i)), open(src.Field(i)))
		}
	case reflect.Array:
		for i := range dst.Len() {
			c.copy(dst.Index(i), src.Index(i))
		}
	default:
		if src.IsNil() {
			dst.SetZero()
		} else {
			c.copyReference(dst, src)
		}
	}
}

func (c *copier) copyReference(dst, src reflect.Value) {
	shared := dst.Kind() != reflect.Interface && dst.UnsafePointer() == src.UnsafePointer()
	switch dst.Kind() {
	case reflect.Pointer:
		copied, taken := c.find(dst, src)
		if copied != nil {
			dst.Set(reflect.NewAt(dst.Type().Elem(), copied))
			return
		}
		if dst.IsNil() || shared || taken {
			dst.Set(reflect.New(dst.Type().Elem()))
		}
		c.remember(dst, src)
		c.copy(dst.Elem(), src.Elem())
	case reflect.Slice:
		if dst.IsNil() || dst.Cap() < src.Len() || shared && src.Cap() > 0 {
			dst.Set(reflect.MakeSlice(dst.Type(), 0, src.Cap()))
		}
		dst.SetLen(src.Len())
		if flat(dst.Type().Elem()) {
			reflect.Copy(dst, src)
			return
		}
		for i := range src.Len() {
			c.copy(dst.Index(i), src.Index(i))
		}
	case reflect.Map:
		if dst.IsNil() || shared {
			dst.Set(reflect.MakeMapWithSize(dst.Type(), src.Len()))
		}
		dst.Clear()
		for entries := src.MapRange(); entries.Next(); {
			dst.SetMapIndex(c.clone(entries.Key()), c.clone(entries.Value()))
		}
	default:
		dst.Set(c.clone(src.Elem()))
	}
}

func (c *copier) clone(v reflect.Value) reflect.Value {
	if flat(v.Type()) {
		return v
	}
	dst, src := reflect.New(v.Type()).Elem(), reflect.New(v.Type()).Elem()
	src.Set(v)
	c.copy(dst, src)
	return dst
}

// open makes an unexported field readable and writable.
func open(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// flat reports whether assignment copies a value of the type whole.
func flat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return false
	case reflect.Array:
		return flat(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !flat(t.Field(i).Type) {
				return false
			}
		}
	}
	return true
}
