// Package deep copies a game's whole state.
package deep

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// Copier copies into one state again and again. It reuses only memory that it has
// allocated itself, never what the state points at: a fast-forward may have left
// that pointing into a table that the master reads, or twice at one array.
type Copier struct {
	pools map[class]*pool
	// copies keeps pointers and maps that are equal in the source equal in the
	// copy, which also ends cycles.
	copies map[target]reflect.Value
}

type target struct {
	address unsafe.Pointer
	kind    reflect.Type
}

// class is a type and, for a slice, the bits of its capacity.
type class struct {
	kind reflect.Type
	size int
}

type pool struct {
	blocks []reflect.Value
	used   int
}

// Copy makes what to points at equal to what from points at, sharing no memory
// that either could change, and overwrites the Copier's last copy. A state of
// structs, arrays, slices and pointers is copied without allocation once it has
// stopped growing. Strings, functions and channels are shared.
func (c *Copier) Copy(to, from any) {
	if c.pools == nil {
		c.pools, c.copies = map[class]*pool{}, map[target]reflect.Value{}
	}
	for _, p := range c.pools {
		p.used = 0
	}
	dst, src := reflect.ValueOf(to), reflect.ValueOf(from)
	c.copies[target{src.UnsafePointer(), src.Type()}] = dst
	c.copy(dst.Elem(), src.Elem())
	clear(c.copies)
}

// take returns a block that this copy has not used. It is zero the first time.
func (c *Copier) take(of class) *reflect.Value {
	p := c.pools[of]
	if p == nil {
		p = &pool{}
		c.pools[of] = p
	}
	if p.used == len(p.blocks) {
		p.blocks = append(p.blocks, reflect.Value{})
	}
	p.used++
	return &p.blocks[p.used-1]
}

// copy takes two addressable values of one type.
func (c *Copier) copy(dst, src reflect.Value) {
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
		c.copyReference(dst, src)
	}
}

func (c *Copier) copyReference(dst, src reflect.Value) {
	switch {
	case src.IsNil():
		dst.SetZero()
	case src.Kind() == reflect.Interface:
		dst.Set(c.clone(src.Elem()))
	case src.Kind() == reflect.Slice:
		c.copySlice(dst, src)
	default:
		c.copyOnce(dst, src)
	}
}

func (c *Copier) copySlice(dst, src reflect.Value) {
	block := c.take(class{src.Type(), bits.Len(uint(src.Cap()))})
	if !block.IsValid() || block.Cap() < src.Cap() {
		*block = reflect.MakeSlice(src.Type(), 0, src.Cap())
	}
	dst.Set(*block)
	dst.SetLen(src.Len())
	if flat(src.Type().Elem()) {
		reflect.Copy(dst, src)
		return
	}
	for i := range src.Len() {
		c.copy(dst.Index(i), src.Index(i))
	}
}

// copyOnce copies a pointer or a map.
func (c *Copier) copyOnce(dst, src reflect.Value) {
	from, isMap := target{src.UnsafePointer(), src.Type()}, src.Kind() == reflect.Map
	if copied, ok := c.copies[from]; ok {
		dst.Set(copied)
		return
	}
	block := c.take(class{kind: src.Type()})
	switch {
	case block.IsValid():
	case isMap:
		*block = reflect.MakeMapWithSize(src.Type(), src.Len())
	default:
		*block = reflect.New(src.Type().Elem())
	}
	dst.Set(*block)
	c.copies[from] = *block
	if !isMap {
		c.copy(dst.Elem(), src.Elem())
		return
	}
	dst.Clear()
	for entries := src.MapRange(); entries.Next(); {
		dst.SetMapIndex(c.clone(entries.Key()), c.clone(entries.Value()))
	}
}

func (c *Copier) clone(v reflect.Value) reflect.Value {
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
