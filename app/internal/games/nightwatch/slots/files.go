package slots

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

func readFile(path string) (*Save, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// writeFile leaves the whole old file or the whole new one, wherever it is cut
// short. The next write reuses what a crash left.
func writeFile(path string, save *Save) error {
	data, err := encode(save)
	if err != nil {
		return err
	}
	temp, err := os.OpenFile(path+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return fmt.Errorf("saving: %w", err)
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return fmt.Errorf("saving: %w", err)
	}
	syncDir(filepath.Dir(path))
	return nil
}

// keepAside moves a file to the first free name beside it.
func keepAside(path, why string) (string, error) {
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.%s-%d", path, why, n)
		if _, err := os.Lstat(kept); err == nil {
			continue
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		if err := os.Rename(path, kept); err != nil {
			return "", err
		}
		syncDir(filepath.Dir(path))
		return kept, nil
	}
}

// syncDir flushes a rename where it can: Windows and some file systems cannot flush a folder.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}
