package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/dgraph-io/badger/v4"

	"github.com/lamplight-coop/lamplight/internal/datadir"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
)

// indexMark is a file that Badger keeps open, and never replaces while it runs.
const indexMark = indexDir + "/" + badger.KeyRegistryFileName

// openFiles identifies what the store has open. A write to a file that was deleted,
// moved or replaced still succeeds, so only its path can tell. It needs Store.mu.
type openFiles struct {
	backups, index, segment fs.FileInfo
}

func (o *openFiles) note(s *Store) {
	*o = openFiles{}
	o.backups, _ = os.Stat(s.path(backupDir))
	if s.index != nil {
		o.index, _ = os.Stat(s.path(indexMark))
	}
	o.noteSegment(s)
}

func (o *openFiles) noteSegment(s *Store) {
	if name, _ := s.journal.Tail(); name != "" && (o.segment == nil || o.segment.Name() != name) {
		o.segment, _ = os.Stat(s.path(journalDir + "/" + name))
	}
}

// stillAt reports whether path names the same file as before, with at least a size.
// An error other than absence proves nothing, and is left to the write.
func stillAt(path string, before fs.FileInfo, size int64) bool {
	now, err := os.Stat(path)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return before == nil || os.SameFile(before, now) && now.Size() >= size
}

func (o *openFiles) foldersInPlace(s *Store) bool {
	return !s.inventoryOverwritten() && stillAt(s.path(backupDir), o.backups, 0) &&
		(o.index == nil || stillAt(s.path(indexMark), o.index, 0))
}

// inPlace also needs Store.writing.
func (o *openFiles) inPlace(s *Store) bool {
	if s.journal == nil {
		return true // resume compares the files with the rows
	}
	name, size := s.journal.Tail()
	if name == "" {
		return o.foldersInPlace(s) && stillAt(s.path(journalDir), nil, 0)
	}
	return o.foldersInPlace(s) && stillAt(s.path(journalDir+"/"+name), o.segment, size)
}

// checkFiles returns nil if the store is open, and its files can take a batch.
// The caller holds both locks.
func (s *Store) checkFiles() error {
	if s.closed {
		return fs.ErrClosed
	}
	if err := s.keepFiles(); err != nil || s.index == nil {
		return err
	}
	// Badger ends the process if it cannot make its next file.
	return datadir.Writable(s.path(indexDir))
}

// keepFiles saves all rows again if the files are gone.
func (s *Store) keepFiles() error {
	if !s.gone && s.files.inPlace(s) {
		return nil
	}
	if err := s.saveAgain(); err != nil {
		return fmt.Errorf("%w: %w", ErrGone, err)
	}
	return nil
}

// saveAgain writes a whole store from the rows that Badger still has open, and keeps
// aside whatever it finds in the way. It may fail anywhere and run again.
func (s *Store) saveAgain() error {
	if err := s.detach(); err != nil {
		return err
	}
	if err := s.key.Restore(); err != nil {
		return err
	}
	if err := errors.Join(datadir.Writable(s.dir), s.needSpace(headroom+copies*sizeOf(s.waiting))); err != nil {
		return err
	}
	if err := s.acquire(); err != nil {
		return err
	}
	state, aside := &history.State{Rows: s.waiting, Position: s.position}, s.newAside()
	backup, err := s.replaceFiles(state, aside)
	if err == nil {
		err = s.begin(state, false)
	}
	if err != nil {
		return err
	}
	s.gone = false
	if s.closed {
		s.backedUp = backup
	} else {
		s.beginBackups(backup, 0, state.Rows)
	}
	notice := "The files that hold your worlds were deleted or replaced while Lamplight was running. It has saved the worlds again from memory, with all their progress. Restore points that were deleted are not brought back."
	if _, err := os.Stat(aside); err == nil {
		notice += " What it found in their place is kept in " + aside + "."
	}
	s.log.Warn(notice)
	if err := s.notices.Add(notice); err != nil {
		s.log.Warn("that notice could not be kept", "error", err)
	}
	return nil
}

// detach takes the rows into memory, and stops using the files.
func (s *Store) detach() error {
	if s.views > 0 {
		return words.Error("store.being_read")
	}
	if s.waiting == nil {
		view := s.index.view()
		defer view.close()
		rows, err := collect(view, "")
		if err != nil {
			return err
		}
		rows.Apply(&s.behind.batch)
		s.waiting, s.behind = rows, lag{}
	}
	if s.gone = true; s.journal != nil {
		s.journal.Close()
		s.journal = nil
	}
	return nil
}

// replaceFiles writes the backup first, so that a crash leaves no less than there was.
func (s *Store) replaceFiles(state *history.State, aside string) (backup history.Backup, err error) {
	found, err := history.List(s.backupFS)
	for _, b := range found {
		if err == nil && b.Position > state.Position { // it would outrank the new one
			err = s.move(backupDir+"/"+b.Name(), aside)
		}
	}
	if err == nil && state.Position > 0 {
		backup, _, err = s.writeBackup(state.Position, state.Rows)
	}
	if err != nil {
		return backup, err
	}
	for _, dir := range []string{journalDir, indexDir} {
		_ = os.Remove(s.path(dir)) // an empty one is not worth keeping
	}
	if err := errors.Join(s.restartJournal(aside, state.Position), s.move(indexDir, aside)); err != nil || s.index == nil {
		return backup, err
	}
	// The old Badger writes by path as it closes, so it gets an empty folder to do that in.
	if err := os.Mkdir(s.path(indexDir), 0o700); err != nil {
		return backup, err
	}
	_ = s.index.close() // it misses its files
	s.index = nil
	return backup, nil
}
