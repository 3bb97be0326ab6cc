package simdisk_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver/internal/store/simdisk"
)

// outcomes crashes after one write under many seeds, and counts what is left.
func outcomes(t *testing.T, syncFile, syncDir bool) map[string]int {
	t.Helper()
	written := bytes.Repeat([]byte("data"), 40)
	counts := map[string]int{}
	for seed := range uint64(200) {
		disk := simdisk.New(seed)
		file, _ := disk.Create("f")
		_, err := file.WriteAt(written, 0)
		if syncFile {
			err = errors.Join(err, file.Sync())
		}
		if syncDir {
			err = errors.Join(err, disk.SyncDir())
		}
		disk.Crash()
		if err != nil || file.Sync() == nil {
			t.Fatalf("seed %d: error %v, or an open file outlived the crash", seed, err)
		}
		switch data, err := disk.ReadFile("f"); {
		case err != nil:
			counts["missing"]++
		case len(data) == 0:
			counts["empty"]++
		case bytes.Equal(data, written):
			counts["whole"]++
		default:
			counts["torn"]++
		}
	}
	return counts
}

func TestCrashKeepsOnlyWhatWasFlushedForSure(t *testing.T) {
	if got := outcomes(t, false, false); len(got) != 4 {
		t.Errorf("nothing flushed: %v", got)
	}
	if got := outcomes(t, true, false); len(got) != 2 || got["missing"] == 0 || got["whole"] == 0 {
		t.Errorf("file flushed: %v", got)
	}
	if got := outcomes(t, true, true); got["whole"] != 200 {
		t.Errorf("both flushed: %v", got)
	}
}
