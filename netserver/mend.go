package netserver

import (
	"errors"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/store"
)

// loadMending opens the store and loads the hub. Rows that pass every checksum
// may still not be the worlds that their digests describe; the store then
// looks for rows that are.
func (s *Server) loadMending() error {
	err := s.load(nil)
	if errors.Is(err, hub.ErrDigest) {
		s.config.Log.Warn("rebuilding the worlds", "error", err)
		err = s.load(func(rows kv.Reader) error {
			_, err := s.newHub(rows)
			return err
		})
	}
	return err
}

func (s *Server) load(accept func(kv.Reader) error) (err error) {
	options := store.Options{Log: s.config.Log, Witness: record.WorldPrefix, Accept: accept, Crowded: s.crowded.Load}
	if s.config.readOnly {
		s.store, err = store.OpenSnapshot(s.config.Dir, options)
	} else {
		s.store, err = store.Open(s.config.Dir, options)
	}
	if err != nil {
		return err
	}
	if s.hub, err = s.newHub(s.store); err != nil {
		return errors.Join(err, s.store.Close())
	}
	s.recovery = s.store.Recovery()
	s.storeLost = s.recovery.Needed() && newHistory(s.config.Dir).holdsAny()
	return nil
}

// finishRecovery ends a start, once the members' copies are taken. If the store was
// mended or missing, it takes the restore points too, and leaves one notice.
func (s *Server) finishRecovery() {
	if s.recovery.Needed() {
		s.takePoints()
		// Until what came back is on disk, the next start must look for it again.
		err := s.awaitDisk()
		if s.recovery.Damage != nil || s.storeLost {
			err = errors.Join(err, s.tellOutcome())
		}
		if err == nil {
			err = s.store.Recovered()
		}
		if err != nil {
			s.config.Log.Warn("the next start will look at the restore points again", "cause", err)
		}
	}
	for _, notice := range s.Notices() {
		s.config.Log.Warn(notice)
	}
}

func (s *Server) tellOutcome() error {
	var worlds []worldReach
	for _, header := range s.headers() {
		worlds = append(worlds, reachOf(header))
	}
	var provisional string
	if damage := s.recovery.Damage; damage != nil {
		provisional = damage.String()
	}
	return s.store.Notices().Replace(provisional, outcome(s.recovery, worlds, s.config.readOnly))
}

// Notices says what the store has mended, and what it could not, in a player's
// words and oldest first. They outlast restarts until they are dismissed.
func (s *Server) Notices() []string { return s.store.Notices().List() }

// DismissNotices forgets the notices.
func (s *Server) DismissNotices() {
	if err := s.store.Notices().Dismiss(); err != nil {
		s.config.Log.Warn("the notices will be shown again at the next start", "error", err)
	}
}

// Notices is [Server.Notices] for a data folder on which no server is open.
// It reads one small file, and changes nothing.
func Notices(dir string) []string { return store.ReadNotices(dir).List() }

// DismissNotices is [Server.DismissNotices] for a data folder on which no server is open.
func DismissNotices(dir string) error { return store.ReadNotices(dir).Dismiss() }
