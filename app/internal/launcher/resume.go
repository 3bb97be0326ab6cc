package launcher

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lamplight-coop/lamplight/proto/durable"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	resumeFile = "resume.json"
	// resumeVersion stays while fields are only added: one build writes the
	// file, and a newer one reads it.
	resumeVersion = 1
)

// resume tells the next start what to go on with. It is on disk for as long as
// the player hosts or is in a bundled game's hunt, so a crash leaves it behind, and across a restart.
type resume struct {
	Version int `json:"version"`
	// Restart marks a start that repeats the last one's arguments, whose link
	// has therefore been used already.
	Restart bool `json:"restart,omitempty"`
	Hosting bool `json:"hosting,omitempty"`
	// Join is an address or an invite link, secret and all.
	Join     string   `json:"join,omitempty"`
	HostKey  link.Key `json:"hostKey,omitzero"`
	HostName string   `json:"hostName,omitempty"`
}

func parseResume(text []byte) (resume, error) {
	var note resume
	if err := json.Unmarshal(text, &note); err != nil {
		return resume{}, err
	}
	if note.Version != resumeVersion {
		return resume{}, fmt.Errorf("version %d is not known to this build", note.Version)
	}
	return note, nil
}

// resumeOf describes a session, or nil, for a restart.
func resumeOf(s *session) resume {
	switch {
	case s == nil:
		return resume{Restart: true}
	case s.server != nil:
		return resume{Restart: true, Hosting: true}
	}
	return resume{Restart: true, Join: s.target.where, HostKey: s.target.key, HostName: s.connection().Host}
}

// goOn does what the last run left undone, unless the player started this one
// with a link. A note that cannot be read costs one click, so it is only logged.
func (l *Launcher) goOn() error {
	text, err := os.ReadFile(l.resumePath())
	if l.config.Note != "" {
		text, err = []byte(l.config.Note), nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var note resume
	if err == nil {
		note, err = parseResume(text)
	}
	if err != nil {
		l.config.Log.Warn("cannot resume", "error", err)
	}
	l.forgetResume()
	if l.config.Link != "" && !note.Restart {
		return nil
	}
	l.update(func() { l.startLink = "" })
	switch {
	case note.Hosting:
		return l.host()
	case note.Join != "":
		return l.join(target{where: note.Join, key: note.HostKey, label: note.HostName})
	}
	return nil
}

func (l *Launcher) saveResume(note resume) {
	note.Version = resumeVersion
	text, err := json.Marshal(note)
	if err == nil {
		err = durable.WriteFile(l.resumePath(), text, 0o600)
	}
	if err != nil {
		l.config.Log.Warn("the next start will not resume", "error", err)
	}
}

// Note returns, after Suspend and Close, what the next run takes as Config.Note.
func (l *Launcher) Note() string {
	text, _ := os.ReadFile(l.resumePath()) // without it, resuming costs one click
	return string(text)
}

func (l *Launcher) forgetResume() {
	if err := os.Remove(l.resumePath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.config.Log.Warn("the next start may resume unasked", "error", err)
	}
}

func (l *Launcher) resumePath() string {
	return filepath.Join(l.config.Home.Dir(), resumeFile)
}
