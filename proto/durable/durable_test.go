package durable_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/durable"
)

func TestWriteFileReplacesAndLeavesNothingElse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	if err := durable.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "file")
	for _, want := range []string{"the first", "next"} {
		if err := durable.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("read %q, %v", got, err)
		}
	}
	if err := durable.WriteFile(dir, nil, 0o600); err == nil {
		t.Error("a file replaced a folder")
	}
	if err := durable.MkdirAll(path, 0o700); err == nil {
		t.Error("a file passed for a folder")
	}
	for _, folder := range []string{dir, filepath.Dir(dir)} {
		if entries, _ := os.ReadDir(folder); len(entries) != 1 {
			t.Errorf("%s holds %v", folder, entries)
		}
	}
}
