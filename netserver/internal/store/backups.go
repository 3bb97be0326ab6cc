package store

import (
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

// beginBackups starts the goroutine that makes them.
func (s *Store) beginBackups(f *findings) {
	if len(f.backups) > 0 {
		s.backedUp = f.backups[0].Position
	}
	// A host that is always killed early must get its backups too.
	s.unbacked.Store(f.survey.SizeAfter(s.backedUp))
	s.backupSize.Store(int64(sizeOf(f.state.Rows)))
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
	if s.behind != nil || s.position == s.backedUp {
		s.mu.Unlock()
		return nil
	}
	view, position := s.index.view(), s.position
	s.mu.Unlock()
	defer view.close()

	b, size, err := s.writeBackup(position, view)
	if err != nil {
		return err
	}
	s.backedUp = position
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

func (s *Store) writeBackup(position journal.Position, rows kv.Reader) (b history.Backup, size int, err error) {
	b = history.Backup{Position: position, At: time.Now()}
	data, err := history.Encode(position, rows)
	if err == nil {
		err = s.needSpace(closingRoom + uint64(len(data)))
	}
	if err == nil {
		err = history.Write(s.backupFS, b, data)
	}
	return b, len(data), err
}

// seal closes Badger, and records each file so that the next start can check it.
func (s *Store) seal() error {
	s.backUpOrWarn()
	view := s.index.view()
	witness, err := collect(view, s.options.Witness)
	view.close()
	if closeErr := s.closeIndex(); closeErr != nil || err != nil || s.behind != nil {
		return closeErr
	}
	files, err := s.listFiles()
	if err != nil {
		return err
	}
	return s.writeInventory(inventory{Position: s.position, Witness: witness, Files: files})
}
