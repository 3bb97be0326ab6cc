package netserver

import (
	"errors"
	"fmt"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/store"
	"github.com/lamplight-coop/lamplight/proto/pb"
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
	if err != nil {
		return err
	}
	for _, notice := range s.Notices() {
		s.config.Log.Warn(notice)
	}
	return nil
}

func (s *Server) load(accept func(kv.Reader) error) (err error) {
	s.store, err = store.Open(s.config.Dir, store.Options{
		Log: s.config.Log, Witness: record.WorldPrefix, Losses: losses, Accept: accept,
	})
	if err != nil {
		return err
	}
	if s.hub, err = s.newHub(s.store); err != nil {
		return errors.Join(err, s.store.Close())
	}
	return nil
}

// losses names each world that is behind where it was known to be. A header
// that is unreadable ends the list, and the notice still counts the saves.
func losses(newest, kept kv.Reader) (sentences []string) {
	positions := map[uint64]uint64{}
	_ = record.Each(kept, record.WorldPrefix, func(_ string, world *pb.WorldHeader) error {
		positions[world.GetId()] = world.GetPosition()
		return nil
	})
	_ = record.Each(newest, record.WorldPrefix, func(_ string, world *pb.WorldHeader) error {
		if position, ok := positions[world.GetId()]; !ok {
			sentences = append(sentences, fmt.Sprintf("The world %q is gone from the store.", world.GetName()))
		} else if position < world.GetPosition() {
			sentences = append(sentences, fmt.Sprintf("The world %q lost the last %d of its %d changes.",
				world.GetName(), world.GetPosition()-position, world.GetPosition()))
		}
		return nil
	})
	return sentences
}

// Notices says what the store has mended, and what it could not, in a player's
// words and oldest first. They outlast restarts until they are dismissed.
func (s *Server) Notices() []string { return s.store.Notices() }

// DismissNotices forgets the notices.
func (s *Server) DismissNotices() {
	if err := s.store.DismissNotices(); err != nil {
		s.config.Log.Warn("the notices will be shown again at the next start", "error", err)
	}
}
