//go:build !js

package home

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/lamplight-coop/lamplight/proto/durable"
)

// maxFileSize is some twenty times a settings file with every host remembered.
const maxFileSize = 1 << 20

// makeDir makes the folder dir, or the default one for "", and returns its absolute path.
func makeDir(dir string) (_ string, err error) {
	if dir == "" {
		if dir, err = unnamedDir(); err != nil {
			return "", err
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", fmt.Errorf("finding the data folder: %w", err)
	}
	if err := durable.MkdirAll(dir, folderMode); err != nil {
		return "", fmt.Errorf("making the data folder: %w", err)
	}
	return dir, nil
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxFileSize))
}

func writeFile(path string, data []byte) error { return durable.WriteFile(path, data, fileMode) }

func renameFile(from, to string) error { return os.Rename(from, to) }
