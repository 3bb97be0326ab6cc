package main

// #include "library.h"
import "C"

import (
	"sync"
)

// handles holds every open client, search, session and snapshot. Numbers start high, so
// that a seat or a request passed by mistake is never one.
var handles = struct {
	sync.RWMutex
	last handle
	open map[handle]any
}{last: 1 << 40, open: map[handle]any{}}

func newHandle(value any) handle {
	handles.Lock()
	defer handles.Unlock()
	handles.last++
	handles.open[handles.last] = value
	return handles.last
}

func lookUp[T any](h handle) (T, bool) {
	handles.RLock()
	defer handles.RUnlock()
	value, ok := handles.open[h].(T)
	return value, ok
}

// with runs the body of an exported function on what a handle names.
func with[T any](h handle, body func(T) error) result {
	return guard(func() error {
		value, ok := lookUp[T](h)
		if !ok {
			return errHandle
		}
		return body(value)
	})
}

// release ends a handle. Of two threads that try, one runs finish.
func release[T any](h handle, finish func(T)) result {
	return guard(func() error {
		handles.Lock()
		value, ok := handles.open[h].(T)
		if ok {
			delete(handles.open, h)
		}
		handles.Unlock()
		if !ok {
			return errHandle
		}
		finish(value)
		return nil
	})
}
