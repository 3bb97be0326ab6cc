package store

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dgraph-io/badger/v4"
)

const (
	// newTables is how many tables gather before they are merged, which is what
	// drops a row's old values.
	newTables = 2
	// mergeRetry must keep trying: with too many tables Badger stops taking writes.
	mergeRetry = time.Second
)

// merger stands in for Badger's compactors, which wake 40 times a second on an idle host.
type merger struct {
	db      *badger.DB
	log     *slog.Logger
	busy    atomic.Bool
	running sync.WaitGroup
	closing chan struct{}
}

// consider starts a merge if one is due. Call it before each transaction.
func (m *merger) consider() {
	if m.busy.Load() || m.db.Levels()[0].NumTables < newTables {
		return
	}
	m.busy.Store(true)
	m.running.Go(func() {
		defer m.busy.Store(false)
		for err := m.db.Flatten(1); err != nil; err = m.db.Flatten(1) {
			m.log.Warn("the database cannot merge its tables; trying again", "error", err)
			select {
			case <-m.closing:
				return
			case <-time.After(mergeRetry):
			}
		}
	})
}

// close waits for the merge under way.
func (m *merger) close() {
	close(m.closing)
	m.running.Wait()
}
