package store

import (
	"os"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
)

const (
	// segmentSize is the step in which the journal is trimmed.
	segmentSize = 2 << 20
	// backupAfter is how much journal calls for a backup, unless the last backup
	// was larger: backups then never cost more writing than the journal does.
	backupAfter = 4 << 20
	// backupEvery is the longest that a change waits for a backup.
	backupEvery = 10 * time.Minute
)

// beginBackups takes over from the newest backup, with so much journal after it.
func (s *Store) beginBackups(newest history.Backup, unbacked int64, rows history.Rows) {
	// A host that is always killed early must get its backups too.
	s.backedUp = newest
	s.unbacked.Store(unbacked)
	s.backupSize.Store(int64(sizeOf(rows)))
	s.backingUp.Do(s.backUpInBackground)
}

func (s *Store) backUpInBackground() {
	s.background.Go(func() {
		tick := time.NewTicker(backupEvery)
		defer tick.Stop()
		for {
			select {
			case <-s.closing:
				return
			case <-tick.C:
			case <-s.backupDue:
			}
			s.backUpOrWarn()
		}
	})
}

// noteGrowth asks for a backup once the journal has grown enough.
func (s *Store) noteGrowth(batch *kv.Batch) {
	if s.unbacked.Add(int64(journal.Size(batch))) >= max(s.backupAfter, s.backupSize.Load()) {
		s.unbacked.Store(0)
		select {
		case s.backupDue <- struct{}{}:
		default:
		}
	}
}

func (s *Store) backUpOrWarn() {
	if err := s.backUp(); err != nil {
		s.log.Warn("a backup failed; the journal is kept until one succeeds", "error", err)
	}
}

// backUp saves the rows if they have changed. Commits go on meanwhile.
func (s *Store) backUp() error {
	s.mu.Lock()
	if s.waiting != nil || !s.files.foldersInPlace(s) || s.applyLag() != nil || s.isBackedUp() {
		s.mu.Unlock()
		return nil
	}
	position := s.position
	view, release := s.borrowView()
	s.mu.Unlock()
	defer release()

	b, size, err := s.writeBackup(position, view)
	if err != nil {
		return err
	}
	s.backedUp = b
	s.backupSize.Store(int64(size))
	witness, err := collect(view, s.options.Witness)
	if err == nil {
		err = s.writeInventory(inventory{Position: position, Witness: witness})
	}
	if err != nil {
		return err
	}
	return history.Prune(s.backupFS, s.journalFS, b.At)
}

func (s *Store) isBackedUp() bool {
	_, err := os.Stat(s.path(backupDir + "/" + s.backedUp.Name()))
	return s.position == s.backedUp.Position && (err == nil || s.position == 0)
}

func (s *Store) writeBackup(position journal.Position, rows kv.Reader) (b history.Backup, size uint64, err error) {
	b, size = history.Backup{Position: position, At: time.Now()}, sizeOf(rows)
	if err = s.needSpace(closingRoom + size); err == nil {
		err = history.Write(s.backupFS, b, rows)
	}
	return b, size, err
}

// seal closes Badger, and records each file so that the next start can check it.
func (s *Store) seal() error {
	s.backUpOrWarn()
	view := s.index.view()
	witness, err := collect(view, s.options.Witness)
	view.close()
	if closeErr := s.closeIndex(); closeErr != nil || err != nil || s.behind.any() {
		return closeErr
	}
	files, err := s.listFiles()
	if err != nil {
		return err
	}
	return s.writeInventory(inventory{Position: s.position, Witness: witness, Files: files})
}
