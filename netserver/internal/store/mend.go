package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/history"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
	"github.com/lamplight-coop/lamplight/proto/durable"
)

const (
	asideDir = "damaged"
	// namesTold is how many files a notice names.
	namesTold = 3
)

// start brings the journal and Badger into use. It may be interrupted anywhere
// and run again.
func (s *Store) start(f *findings) (err error) {
	if err := s.needSpace(headroom + copies*sizeOf(f.state.Rows)); err != nil {
		return err
	}
	// After a clean stop Badger's files are, byte for byte, what it closed.
	sealed := f.inventory.Files != nil && f.whole() && f.inventory.Position == f.known && s.options.Accept == nil
	if !sealed {
		if err := s.mend(f); err != nil {
			return err
		}
	}
	witness, _ := collect(f.state.Rows, s.options.Witness) // rows in memory do not fail
	inv := inventory{Position: f.state.Position, Witness: witness, Rebuilding: true}
	if err := s.writeInventory(inv); err != nil {
		return err
	}
	if s.journal == nil {
		if s.journal, err = journal.Open(s.journalFS, f.state.Position, nothingToReplay); err != nil {
			return err
		}
	}
	s.journal.SegmentSize = s.segmentSize
	if err := s.startIndex(f.state, sealed); err != nil {
		return err
	}
	inv.Rebuilding = false
	if err := s.writeInventory(inv); err != nil {
		return err
	}
	s.position, s.waiting = f.state.Position, nil
	s.beginBackups(f)
	return nil
}

func nothingToReplay(position journal.Position, _ *kv.Batch) error {
	return fmt.Errorf("%w: batch %d appeared in the journal while it was being opened", ErrDamaged, position)
}

func sizeOf(rows history.Rows) (size uint64) {
	for key, value := range rows {
		size += uint64(len(key) + len(value) + rowOverhead)
	}
	return size
}

func (s *Store) startIndex(state *history.State, sealed bool) (err error) {
	if !sealed {
		if err := os.RemoveAll(s.path(indexDir)); err != nil {
			return err
		}
	}
	if s.index, err = openIndex(s.path(indexDir), s.log); err != nil || sealed {
		return err
	}
	var all kv.Batch
	_ = state.Rows.Scan("", func(key string, value []byte) error {
		all.Put(key, value)
		return nil
	})
	return s.index.apply(state.Position, &all)
}

// mend settles on the rows to go on from, and leaves backups and a journal that
// give exactly those. It removes nothing.
func (s *Store) mend(f *findings) error {
	if err := s.consultBadger(f); err != nil {
		return err
	}
	if s.options.Accept != nil {
		if err := s.findAcceptable(f); err != nil {
			return err
		}
	}
	if f.whole() && !f.salvaged {
		return nil
	}
	position := f.state.Position
	newJournal := f.hurt(journalDir) || f.survey.Last != position || position < f.known
	if newJournal && !f.hurt(journalDir) {
		f.damaged = append(f.damaged, journalDir)
	}
	aside := s.newAside()
	if err := s.Tell(s.describe(f, aside)); err != nil {
		return err
	}
	if err := s.keepAside(f, aside, func(name string) bool { return strings.HasPrefix(name, backupDir) }); err != nil {
		return err
	}
	if position > 0 && (len(f.backups) == 0 || f.backups[0].Position != position) {
		b, _, err := s.writeBackup(position, f.state.Rows)
		if err != nil {
			return err
		}
		f.backups = slices.Insert(f.backups, 0, b)
	}
	// What is left of the journal goes as a whole, so that none of it can ever
	// be replayed after a new batch with the same position.
	if newJournal {
		if err := s.restartJournal(aside, position); err != nil {
			return err
		}
	}
	if f.hurt(indexDir) || position < f.known {
		if err := s.move(indexDir, aside); err != nil {
			return err
		}
	}
	return s.keepAside(f, aside, func(name string) bool { return name == inventoryFile })
}

func (s *Store) restartJournal(aside string, after journal.Position) (err error) {
	if err = s.move(journalDir, aside); err == nil {
		err = durable.MkdirAll(s.path(journalDir), 0o700)
	}
	if err == nil {
		s.journal, err = journal.Begin(s.journalFS, after)
	}
	return err
}

func (s *Store) newAside() string {
	first := filepath.Join(s.dir, asideDir, time.Now().Format("2006-01-02-150405"))
	for aside, n := first, 2; ; aside, n = fmt.Sprint(first, "-", n), n+1 {
		if _, err := os.Stat(aside); err != nil {
			return aside
		}
	}
}

func (s *Store) keepAside(f *findings, aside string, chosen func(name string) bool) error {
	for _, name := range f.damaged {
		// The inventory's names come from a file, so they must stay inside the folder.
		if chosen(name) && filepath.IsLocal(name) {
			if err := s.move(name, aside); err != nil {
				return err
			}
		}
	}
	return nil
}

// move puts a file or folder into aside, if it is there at all.
func (s *Store) move(name, aside string) error {
	from, to := s.path(name), filepath.Join(aside, filepath.FromSlash(name))
	if _, err := os.Lstat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := durable.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return errors.Join(durable.SyncDir(filepath.Dir(to)), durable.SyncDir(filepath.Dir(from)))
}

// describe words the notice.
func (s *Store) describe(f *findings, aside string) string {
	names := slices.Compact(slices.Sorted(slices.Values(f.damaged)))
	if len(names) == 0 {
		names = []string{backupDir + " or " + journalDir}
	}
	if more := len(names) - namesTold; more > 0 {
		names = append(names[:namesTold], fmt.Sprint(more, " more"))
	}
	text := fmt.Sprintf("Some of the files that hold your worlds were damaged or missing (%s). ", strings.Join(names, ", "))
	switch lost := f.known - f.state.Position; {
	case lost > 0:
		text += s.describeLoss(f, lost)
	case f.hurt(journalDir) && f.hurt(indexDir) && f.inventory.Files == nil:
		text += "Lamplight rebuilt the worlds, but cannot tell whether the last minutes of play are in them. " + askTeammates
	default:
		text += "Lamplight rebuilt the worlds from its other copies, and nothing was lost."
	}
	return text + " Whatever was left of those files is kept in " + aside + "."
}

const askTeammates = "If a teammate's Lamplight has a newer copy, it comes back when they join."

func (s *Store) describeLoss(f *findings, lost journal.Position) string {
	text := "Nothing could be recovered from the store, so players must be let in again. A world comes back only from a restore point or a teammate's copy."
	if f.state.Position > 0 {
		text = fmt.Sprintf("Lamplight rebuilt the worlds, but the last %d of %d saves are gone for good.", lost, f.known)
		if f.base.Position > 0 && !f.salvaged {
			text += " All that was played until " + f.base.At.Local().Format("2 January 2006, 15:04") + " is still there."
		}
	}
	// The best that is known of the newest rows: the inventory, and whatever can be read after it.
	kept, _ := collect(f.state.Rows, s.options.Witness)
	newest, from := maps.Clone(kept), f.state.Position
	if f.inventory.Position > from && f.inventory.Witness != nil {
		newest, from = f.inventory.Witness, f.inventory.Position
	}
	for position := range f.survey.After(from) {
		if batch, ok := f.survey.Batch(position); ok {
			newest.Apply(batch)
		}
	}
	if s.options.Losses != nil {
		for _, loss := range s.options.Losses(newest, kept) {
			text += " " + loss
		}
	}
	if _, seen := f.survey.Batch(f.known); f.inventory.Files == nil && !seen {
		text += " Later play that left no trace may be gone too."
	}
	return text + " " + askTeammates
}
