//go:build !windows

package update

import (
	"os"
	"path/filepath"
)

// swap leaves no instant without a program: the old build gets a second name,
// and one rename replaces it. A file system without hard links gets two renames.
func (p program) swap(previous string) error {
	_ = os.Remove(previous)
	if os.Link(string(p), previous) != nil {
		return p.commit(previous)
	}
	if err := os.Rename(p.next(), string(p)); err != nil {
		return err
	}
	_ = flush(filepath.Dir(string(p))) // Unflushed, a power cut brings the old build back.
	return nil
}

// flush opens for reading, since a file that is open for writing cannot be run.
func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}

// setHidden has nothing to add to a name that starts with a dot.
func setHidden(string, bool) {}
