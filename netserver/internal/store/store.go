// Package store keeps the server's rows on disk, without knowing what they mean.
//
// A batch is committed when the journal has flushed it. Badger receives it
// afterwards and is never asked to flush, so it is trusted only after a clean
// stop. Otherwise Open rebuilds it from the newest backup and the journal, and
// reads the old one only for what those have lost. docs/storage.md describes the files.
package store

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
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
	// Witness is the prefix of a few small rows that say what the others hold.
	Witness string
	// Losses words, for a notice, how the witness rows that are kept fall short
	// of the newest known.
	Losses func(newest, kept kv.Reader) []string
	// Accept is for a second Open, after the caller found the rows wrong. Badger
	// is then kept aside and rebuilt from the newest rows for which it returns nil.
	Accept func(rows kv.Reader) error
}

// Store is an open store. Its methods are safe for concurrent use.
type Store struct {
	dir                      string
	options                  Options
	log                      *slog.Logger
	lock                     *flock.Flock
	journalFS, backupFS      journal.FS
	freeSpace                func(dir string) (uint64, error)
	segmentSize, backupAfter int64
	background               sync.WaitGroup // scans and backups
	closing, backupDue       chan struct{}

	unbacked, backupSize atomic.Int64
	backedUp             journal.Position // belongs to whoever makes the backups

	noting  sync.Mutex
	notices []string

	writing sync.Mutex // taken before mu; a Scan does not wait for a flush
	journal *journal.Journal

	mu       sync.Mutex
	index    *index
	position journal.Position
	behind   *kv.Batch    // committed, but not yet in the index
	waiting  history.Rows // the rows, while the disk has no room for Badger
	closed   bool
}

// Open opens the store in dir, making it if it is missing, and brings back
// every batch that was committed there. Whatever it has to mend, or cannot, is
// in Notices. On a full disk the rows can be read, and Commit waits for room.
func Open(dir string, opts Options) (*Store, error) { return newStore(dir, opts).open() }

func newStore(dir string, opts Options) *Store {
	// No witness means no rows, not all of them.
	opts.Witness = cmp.Or(opts.Witness, "\xff")
	return &Store{
		dir: dir, options: opts, log: cmp.Or(opts.Log, slog.New(slog.DiscardHandler)),
		lock:      flock.New(filepath.Join(dir, "lock")),
		journalFS: journal.Dir(filepath.Join(dir, journalDir)), backupFS: journal.Dir(filepath.Join(dir, backupDir)),
		freeSpace: freeSpace, segmentSize: segmentSize, backupAfter: backupAfter,
		closing: make(chan struct{}), backupDue: make(chan struct{}, 1),
	}
}

func (s *Store) open() (*Store, error) {
	if err := s.load(); err != nil {
		_ = s.closeFiles()
		_ = s.lock.Unlock()
		return nil, err
	}
	return s, nil
}

func (s *Store) load() error {
	for _, dir := range []string{journalDir, backupDir} {
		if err := durable.MkdirAll(s.path(dir), 0o700); err != nil {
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
	f, err := s.examine()
	if err != nil {
		return err
	}
	err = s.start(f)
	if errors.Is(err, ErrDiskFull) && f.whole() && f.known > 0 && !f.salvaged && s.options.Accept == nil {
		// The last batch may be in the system's cache alone. Opening flushes it, in place.
		if s.journal, err = journal.Open(s.journalFS, f.known, nothingToReplay); err == nil {
			s.log.Warn("the disk is almost full; nothing can be saved until there is room")
			s.waiting = f.state.Rows
		}
	}
	return err
}

// resume finishes an Open that had no room. The caller holds both locks.
func (s *Store) resume() error {
	if err := s.needSpace(headroom); err != nil {
		return err
	}
	if err := s.closeFiles(); err != nil {
		return err
	}
	f, err := s.examine()
	if err != nil {
		return err
	}
	return s.start(f)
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
	if err == nil && s.waiting != nil {
		err = s.resume()
	}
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
	s.position = position
	s.noteGrowth(b)
	if err := s.index.apply(position, b); err != nil {
		// The batch is safe all the same. The next Commit or Scan reports the
		// failure if it lasts.
		s.log.Warn("a saved change is not in the database yet", "error", err)
		s.behind = &kv.Batch{Ops: slices.Clone(b.Ops)}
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
	if err := s.needSpace(spaceFor(s.behind)); err != nil {
		return err
	}
	if err := s.index.apply(s.position, s.behind); err != nil {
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
	if rows := s.waiting; rows != nil {
		s.mu.Unlock()
		return rows.Scan(prefix, fn)
	}
	view := s.index.view()
	s.background.Add(1)
	s.mu.Unlock()

	defer s.background.Done()
	defer view.close()
	return view.Scan(prefix, fn)
}

// Close waits for calls under way and closes the store, with a last backup.
// Nothing committed depends on it.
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
	close(s.closing)
	s.background.Wait()
	var err error
	if s.waiting == nil {
		err = s.seal()
	}
	return errors.Join(err, s.closeFiles(), s.lock.Unlock())
}

// closeFiles closes whatever start got as far as opening.
func (s *Store) closeFiles() error {
	if s.journal != nil {
		s.journal.Close()
		s.journal = nil
	}
	return s.closeIndex()
}

func (s *Store) closeIndex() error {
	x := s.index
	if x == nil {
		return nil
	}
	s.index = nil
	// Without room for the table that Badger writes as it closes, it stays
	// open until the process ends, which to the next Open is just a crash.
	if err := s.needSpace(closingRoom); err != nil {
		return err
	}
	return x.close()
}
