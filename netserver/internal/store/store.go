// Package store keeps the server's rows on disk, without knowing what they mean.
//
// A batch is committed when the journal has flushed it. Badger receives it
// afterwards and is only an index: it is never asked to flush, and it records
// the journal position that it has reached, so that Open can replay whatever it
// forgot. docs/storage.md describes the files.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
	"github.com/lamplight-coop/lamplight/proto/durable"
)

// Errors that callers tell apart with errors.Is.
var (
	// ErrDiskFull passes once there is room again.
	ErrDiskFull = errors.New("the disk is almost full")
	// ErrInvalid means that a batch breaks a limit of package journal. It is
	// the one error of an open store that no retry can cure.
	ErrInvalid = journal.ErrInvalid
	// ErrDamaged means that Open cannot read something that was committed.
	ErrDamaged = journal.ErrDamaged
	// ErrNewer means that Open found a format that this build does not know.
	ErrNewer = journal.ErrNewer
)

// Options are the settings of Open. The zero value works.
type Options struct {
	Log *slog.Logger // nil logs nothing
}

// Store is an open store. Its methods are safe for concurrent use.
type Store struct {
	dir       string
	log       *slog.Logger
	lock      *flock.Flock
	freeSpace func(dir string) (uint64, error)
	scans     sync.WaitGroup

	noting  sync.Mutex
	notices []string

	writing sync.Mutex // taken before mu; a Scan does not wait for a flush
	journal *journal.Journal

	mu     sync.Mutex
	index  *index
	behind *kv.Batch // committed, but not yet in the index
	at     journal.Position
	closed bool
}

// Open opens the store in dir, making it if it is missing, and brings back
// every batch that was committed there.
func Open(dir string, opts Options) (*Store, error) {
	s := &Store{dir: dir, log: opts.Log, lock: flock.New(filepath.Join(dir, "lock")), freeSpace: freeSpace}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	if err := s.open(); err != nil {
		_ = s.release()
		return nil, fmt.Errorf("opening the worlds in %s: %w", dir, err)
	}
	return s, nil
}

func (s *Store) open() error {
	journalDir, indexDir := filepath.Join(s.dir, "journal"), filepath.Join(s.dir, "badger")
	for _, dir := range []string{journalDir, indexDir} {
		if err := durable.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	held, err := s.lock.TryLock()
	if err != nil {
		return err
	}
	if !held {
		return errors.New("another Lamplight is using them; close it first")
	}
	s.loadNotices()
	if err := s.needSpace(headroom); err != nil {
		return err
	}
	if s.index, err = openIndex(indexDir, s.log); err != nil {
		return err
	}
	reached, err := s.index.position()
	if err != nil {
		return err
	}
	if s.journal, err = journal.Open(journal.Dir(journalDir), reached, s.replay); err != nil {
		return err
	}
	if replayed := s.journal.Last() - reached; replayed > 0 {
		s.log.Info("replayed the journal", "batches", replayed)
	}
	return nil
}

func (s *Store) replay(position journal.Position, batch *kv.Batch) error {
	if err := s.needSpace(spaceFor(batch)); err != nil {
		return err
	}
	return s.index.apply(position, batch)
}

// Commit returns nil once the batch is on disk, and every later Scan sees it.
// After an error, call it again with the same batch; if the process dies first,
// the next Open finds that batch whole or not at all. The caller may reuse
// b.Ops afterwards, but must not change the values.
func (s *Store) Commit(b *kv.Batch) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := journal.Check(b); err != nil {
		return err
	}
	s.mu.Lock()
	err := s.catchUp()
	s.mu.Unlock()
	if err != nil || len(b.Ops) == 0 {
		return err
	}
	if err := s.needSpace(spaceFor(b)); err != nil {
		return err
	}
	position, err := s.journal.Append(b)
	if err != nil {
		return err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.index.apply(position, b); err != nil {
		// The batch is safe all the same. The next Commit or Scan reports the
		// failure if it lasts.
		s.log.Warn("a saved change is not in the database yet", "error", err)
		s.behind, s.at = &kv.Batch{Ops: slices.Clone(b.Ops)}, position
	}
	return nil
}

// catchUp returns nil if the store is open and the index holds every committed
// batch. The caller holds mu.
func (s *Store) catchUp() error {
	if s.closed {
		return fs.ErrClosed
	}
	if s.behind == nil {
		return nil
	}
	if err := s.replay(s.at, s.behind); err != nil {
		return err
	}
	s.behind = nil
	return nil
}

// Scan implements kv.Reader. It sees the rows as they were at one moment
// between two batches. fn may call Scan and Commit, but not Close.
func (s *Store) Scan(prefix string, fn func(key string, value []byte) error) error {
	s.mu.Lock()
	if err := s.catchUp(); err != nil {
		s.mu.Unlock()
		return err
	}
	view := s.index.view()
	s.scans.Add(1)
	s.mu.Unlock()

	defer s.scans.Done()
	defer view.close()
	return view.scan(prefix, fn)
}

// Close waits for calls under way and closes the store. It only makes the next
// Open quicker: nothing committed depends on it.
func (s *Store) Close() error {
	s.writing.Lock()
	s.mu.Lock()
	wasClosed := s.closed
	s.closed = true
	s.mu.Unlock()
	s.writing.Unlock()
	if wasClosed {
		return nil
	}
	s.scans.Wait()
	return s.release()
}

// release closes whatever open got as far as opening.
func (s *Store) release() error {
	if s.journal != nil {
		s.journal.Close()
	}
	var err error
	if s.index != nil {
		// Without room for the table that Badger writes as it closes, it stays
		// open until the process ends, which to the next Open is just a crash.
		if err = s.needSpace(closingRoom); err == nil {
			err = s.index.close()
		}
	}
	return errors.Join(err, s.lock.Unlock())
}
