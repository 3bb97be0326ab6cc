package store

import (
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
)

// For a crowd, the index may lag behind the journal by maxLag, or by maxLagBytes of rows.
const (
	maxLag      = 4 * time.Second
	maxLagBytes = 2 << 20
)

// lag is the changes that are committed, but not yet in the index. It keeps only
// the last change to each row: a crowd rewrites the same rows several times a
// second, and Badger would store, flush and merge every version.
type lag struct {
	batch kv.Batch
	byKey map[string]int // where in batch a row's change is, unless a prefix was deleted since
	bytes int
	since time.Time
}

func (l *lag) any() bool { return len(l.batch.Ops) > 0 }

// due reports whether the index may lag no further.
func (l *lag) due(now time.Time) bool { return now.Sub(l.since) >= maxLag || l.bytes >= maxLagBytes }

func (l *lag) add(now time.Time, b *kv.Batch) {
	if !l.any() {
		l.since = now
	}
	if l.byKey == nil {
		l.byKey = map[string]int{}
	}
	for _, op := range b.Ops {
		if i, ok := l.byKey[op.Key]; ok && op.Kind != kv.DeletePrefix {
			l.bytes += len(op.Value) - len(l.batch.Ops[i].Value)
			l.batch.Ops[i] = op
			continue
		}
		if l.byKey[op.Key] = len(l.batch.Ops); op.Kind == kv.DeletePrefix {
			clear(l.byKey)
		}
		l.batch.Ops = append(l.batch.Ops, op)
		l.bytes += len(op.Key) + len(op.Value)
	}
}

// reset empties it. A crowd fills it again at once, and keeps its memory.
func (l *lag) reset(crowded bool) {
	if !crowded {
		*l = lag{}
		return
	}
	clear(l.batch.Ops)
	clear(l.byKey)
	l.batch.Ops, l.bytes = l.batch.Ops[:0], 0
}

func (s *Store) crowded() bool { return s.options.Crowded != nil && s.options.Crowded() }

// mayLag reports whether the index can wait. The caller holds mu.
func (s *Store) mayLag() bool {
	return s.crowded() && (!s.behind.any() || !s.behind.due(time.Now()))
}
