package dev

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/lamplight-coop/lamplight/sdk/home"
)

// Each run has a folder under the usual data folder, where a trace looks for it.
// It holds a lock there for as long as it lives.
const (
	runsDir   = "dev"
	runPrefix = "run-"
	runLock   = "run.lock"
	// A folder younger than settling may be about to take its lock.
	settling = time.Minute
)

// newRun makes this run's folder, and clears away those that a crash has left.
func newRun() (folder *home.Folder, forget func(), err error) {
	usual, err := home.DefaultDir()
	if err != nil {
		return nil, nil, err
	}
	for _, dir := range runs(usual) {
		if info, err := os.Stat(dir); err == nil && time.Since(info.ModTime()) > settling && !alive(dir) {
			_ = os.RemoveAll(dir)
		}
	}
	parent := filepath.Join(usual, runsDir)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp(parent, runPrefix+time.Now().UTC().Format("20060102-150405.000-"))
	if err != nil {
		return nil, nil, err
	}
	lock := flock.New(filepath.Join(dir, runLock))
	forget = func() {
		_ = lock.Unlock()
		_ = os.RemoveAll(dir) // or else the next run does
	}
	if err = lock.Lock(); err == nil {
		folder, err = home.Open(dir)
	}
	if err != nil {
		forget()
		return nil, nil, err
	}
	return folder, forget, nil
}

// Running returns the folders of the runs under way, newest first.
func Running(usual string) []string {
	return slices.DeleteFunc(runs(usual), func(dir string) bool { return !alive(dir) })
}

func runs(usual string) (dirs []string) {
	entries, _ := os.ReadDir(filepath.Join(usual, runsDir))
	for _, entry := range slices.Backward(entries) {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), runPrefix) {
			dirs = append(dirs, filepath.Join(usual, runsDir, entry.Name()))
		}
	}
	return dirs
}

func alive(dir string) bool {
	lock := flock.New(filepath.Join(dir, runLock))
	free, err := lock.TryRLock()
	_ = lock.Unlock()
	return !free && err == nil
}
