package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/proto/durable"
)

const (
	// noticesFile is plain text, one notice a line, so it cannot be unreadable.
	noticesFile = "notices.txt"
	maxNotices  = 20
)

// Notices returns what mending has done and nobody has dismissed, oldest first.
func (s *Store) Notices() []string {
	s.noting.Lock()
	defer s.noting.Unlock()
	return slices.Clone(s.notices)
}

// DismissNotices forgets them.
func (s *Store) DismissNotices() error {
	s.noting.Lock()
	defer s.noting.Unlock()
	s.notices = nil
	if err := os.Remove(filepath.Join(s.dir, noticesFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s *Store) loadNotices() {
	text, _ := os.ReadFile(filepath.Join(s.dir, noticesFile)) // mostly there is none
	s.notices = strings.FieldsFunc(strings.ToValidUTF8(string(text), "?"), func(r rune) bool { return r == '\n' })
	s.notices = s.notices[max(0, len(s.notices)-maxNotices):]
}

// Tell adds a notice, and returns once it is on disk. Mending tells before it moves a file,
// so that no crash makes it silent.
func (s *Store) Tell(notice string) error {
	s.noting.Lock()
	defer s.noting.Unlock()
	s.notices = append(s.notices[max(0, len(s.notices)-maxNotices+1):], strings.ReplaceAll(notice, "\n", " "))
	return durable.WriteFile(filepath.Join(s.dir, noticesFile), []byte(strings.Join(s.notices, "\n")+"\n"), 0o600)
}
