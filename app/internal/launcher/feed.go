package launcher

import (
	"bytes"
	"context"
	"sync"
)

// feed hands the newest state to any number of watchers. Each watcher holds at
// most one, so a page that stops reading costs nothing and delays nobody.
type feed struct {
	mu       sync.Mutex
	newest   []byte
	watchers map[chan []byte]struct{}
	closed   bool
}

func (f *feed) publish(state []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if bytes.Equal(state, f.newest) {
		return
	}
	f.newest = state
	for watcher := range f.watchers {
		select {
		case <-watcher:
		default:
		}
		watcher <- state
	}
}

func (f *feed) watch(ctx context.Context) <-chan []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	watcher := make(chan []byte, 1)
	if f.closed {
		close(watcher)
		return watcher
	}
	if f.watchers == nil {
		f.watchers = make(map[chan []byte]struct{})
	}
	f.watchers[watcher] = struct{}{}
	watcher <- f.newest
	context.AfterFunc(ctx, func() { f.remove(watcher) })
	return watcher
}

func (f *feed) remove(watcher chan []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, watching := f.watchers[watcher]; watching {
		delete(f.watchers, watcher)
		close(watcher)
	}
}

func (f *feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for watcher := range f.watchers {
		close(watcher)
	}
	f.watchers, f.closed = nil, true
}
