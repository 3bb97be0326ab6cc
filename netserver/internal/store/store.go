// Package store keeps the server's rows on disk, without knowing what they mean.
//
// A batch is committed when the journal has flushed it. Badger receives it
// afterwards and is never asked to flush, so it is trusted only after a clean
// stop. Otherwise Open rebuilds it from the newest backup and the journal, and
// reads the old one only for what those have lost. docs/internals/storage.md describes the files.
package store

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lamplight-coop/lamplight/internal/datadir"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
	"github.com/lamplight-coop/lamplight/proto/durable"
)

// Errors that callers tell apart with errors.Is.
var (
	// ErrDiskFull passes once there is room again.
	ErrDiskFull = words.Error("store.disk_full")
	// ErrGone means that the files were deleted or replaced, and are not back yet.
	ErrGone = words.Error("store.gone")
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
	// Accept is for a second Open, after the caller found the rows wrong. Badger
	// is then kept aside and rebuilt from the newest rows for which it returns nil.
	Accept func(rows kv.Reader) error
	// Crowded, if set, says when Badger may get the batches a few seconds late, and together.
	Crowded func() bool
}

// Store is an open store. Its methods are safe for concurrent use.
type Store struct {
	dir                      string
	options                  Options
	log                      *slog.Logger
	key                      datadir.Key // says whether a folder in dir's place is still this host's
	unlock                   func()
	journalFS, backupFS      journal.FS
	freeSpace                func(dir string) (uint64, error)
	scratch                  func() (dir string, err error)
	segmentSize, backupAfter int64
	background               sync.WaitGroup // scans and backups
	closing, backupDue       chan struct{}

	unbacked, backupSize atomic.Int64
	backedUp             history.Backup // belongs to whoever makes the backups

	notices  *Notices
	recovery Recovery
	// unsettled is inventory.Recovering.
	unsettled atomic.Bool
	backingUp sync.Once

	inventory struct {
		sync.Mutex
		written fs.FileInfo
	}

	writing sync.Mutex // taken before mu; a Scan does not wait for a flush
	journal *journal.Journal
	files   openFiles

	mu       sync.Mutex
	index    *index
	position journal.Position
	behind   lag
	waiting  history.Rows // the rows, while the disk has no room for Badger
	gone     bool         // the files are not the store's any more, and waiting has the rows
	views    int          // of the index, in use outside mu
	closed   bool
}

// Open opens the store in dir, making it if it is missing, and brings back
// every batch that was committed there. Whatever it has to mend, or cannot, is
// in Notices. On a full disk the rows can be read, and Commit waits for room.
func Open(dir string, opts Options) (*Store, error) { return newStore(dir, opts).open() }

func newStore(dir string, opts Options) *Store {
	// No witness means no rows, not all of them.
	opts.Witness = cmp.Or(opts.Witness, "\xff")
	s := &Store{
		dir: dir, options: opts, log: cmp.Or(opts.Log, slog.New(slog.DiscardHandler)),
		key: datadir.RememberKey(dir), unlock: func() {}, notices: ReadNotices(dir),
		journalFS: journal.Dir(filepath.Join(dir, journalDir)), backupFS: journal.Dir(filepath.Join(dir, backupDir)),
		freeSpace: freeSpace, segmentSize: segmentSize, backupAfter: backupAfter,
		closing: make(chan struct{}), backupDue: make(chan struct{}, 1),
	}
	s.scratch = s.emptyScratch
	return s
}

func (s *Store) open() (*Store, error) {
	if err := s.load(); err != nil {
		_ = s.closeFiles()
		s.unlock()
		return nil, datadir.Explain(s.dir, err)
	}
	return s, nil
}

// acquire makes the store's folders and locks them.
func (s *Store) acquire() error {
	s.unlock()
	for _, dir := range []string{journalDir, backupDir} {
		if err := durable.MkdirAll(s.path(dir), 0o700); err != nil {
			return err
		}
	}
	// Of the three folders, mending never moves this one.
	unlock, err := datadir.TryLock(s.path(backupDir), s.path(lockFile))
	if err == nil {
		s.unlock = unlock
	}
	return explainLock(err)
}

func explainLock(err error) error {
	if errors.Is(err, datadir.ErrLocked) {
		return words.Error("store.in_use")
	}
	return err
}

func (s *Store) load() error {
	if err := s.acquire(); err != nil {
		return err
	}
	// Or files that merely belong to another user would be mended as damaged.
	for _, dir := range []string{".", journalDir, backupDir, indexDir} {
		if err := datadir.Writable(s.path(dir)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	f, err := s.examine()
	if err != nil {
		return err
	}
	err = s.start(f)
	if errors.Is(err, ErrDiskFull) && f.whole() && f.known > 0 && !f.salvaged && s.options.Accept == nil {
		// The last batch may be in the system's cache alone. Opening flushes it, in place.
		if s.journal, err = journal.Open(s.journalFS, f.known, nothingToReplay); err == nil {
			s.log.Warn("the disk is almost full; nothing can be saved until there is room")
			s.position, s.waiting = f.state.Position, f.state.Rows
			s.files.note(s)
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
	if f.state.Position != s.position {
		s.gone = true
		return s.saveAgain()
	}
	return s.start(f)
}

// Commit returns nil once the batch is on disk, and every later Scan sees it.
// After an error, call it again with the same batch; if the process dies first,
// the next Open finds that batch whole or not at all. The caller may reuse
// b.Ops afterwards, but must not change the values.
//
// If the files were deleted or replaced, Commit first saves all rows again. An
// empty batch does only that.
func (s *Store) Commit(b *kv.Batch) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := journal.Check(b); err != nil {
		return err
	}
	s.mu.Lock()
	err := s.checkFiles()
	if err == nil && !s.mayLag() {
		err = s.catchUp()
	}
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
	s.files.noteSegment(s)
	s.noteGrowth(b)
	if s.behind.any() || s.mayLag() {
		s.behind.add(time.Now(), b)
	} else if err := s.index.apply(position, b); err != nil {
		// The batch is safe all the same. The next Commit or Scan reports the
		// failure if it lasts.
		s.log.Warn("a saved change is not in the database yet", "error", err)
		s.behind.add(time.Now(), b)
	}
	return nil
}

// catchUp returns nil if the store is open and the index holds every committed
// batch. The caller holds mu.
func (s *Store) catchUp() error {
	if s.closed {
		return fs.ErrClosed
	}
	return s.applyLag()
}

// applyLag is catchUp for a store that may be closing.
func (s *Store) applyLag() error {
	if !s.behind.any() {
		return nil
	}
	if err := s.needSpace(spaceFor(&s.behind.batch)); err != nil {
		return err
	}
	if err := s.index.apply(s.position, &s.behind.batch); err != nil {
		return err
	}
	s.behind.reset(s.crowded())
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
	view, release := s.borrowView()
	s.mu.Unlock()
	defer release()
	return view.Scan(prefix, fn)
}

// borrowView keeps the index open until release. The caller holds mu, but not at release.
func (s *Store) borrowView() (rows kv.Reader, release func()) {
	view := s.index.view()
	s.views++
	s.background.Add(1)
	return view, func() {
		view.close()
		s.mu.Lock()
		s.views--
		s.mu.Unlock()
		s.background.Done()
	}
}

// Close waits for calls under way and closes the store, with a last backup.
// Nothing committed depends on it, unless the files are gone.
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
	defer func() { s.unlock() }()
	s.mu.Lock()
	err := s.keepFiles()
	s.mu.Unlock()
	if err == nil && s.waiting == nil {
		err = s.seal()
	}
	return errors.Join(err, s.closeFiles())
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
	// Badger tries for ever to write its last table. Where it cannot, it stays
	// open until the process ends, which to the next Open is just a crash.
	err := errors.Join(s.needSpace(closingRoom), datadir.Writable(s.path(indexDir)))
	if err != nil || s.gone {
		x.merger.close()
		return err
	}
	return x.close()
}
