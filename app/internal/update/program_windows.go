package update

import (
	"os"

	"golang.org/x/sys/windows"
)

// swap takes two renames, since a running program can be moved but not replaced.
func (p program) swap(previous string) error { return p.commit(previous) }

func flush(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}

// setHidden keeps working files off the player's desktop, where it can.
func setHidden(path string, hidden bool) {
	attributes := uint32(windows.FILE_ATTRIBUTE_NORMAL)
	if hidden {
		attributes = windows.FILE_ATTRIBUTE_HIDDEN
	}
	if name, err := windows.UTF16PtrFromString(path); err == nil {
		_ = windows.SetFileAttributes(name, attributes)
	}
}
