package compat

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/internal/copies/store"
	"github.com/lamplight-coop/lamplight/proto/shelf"
)

func TestCompatAReleasedGamePlaysOnBesideRecords(t *testing.T) {
	t.Parallel()
	released, today := programs(t)
	dir, address := t.TempDir(), rig.FreeAddress(t)
	server, link := today.serve(dir, address)
	ann, bo := today.console(t.TempDir(), "Ann", link), released.console(t.TempDir(), "Bo", link)
	playEveryFact(ann, bo)
	ann.OK(`commit [{"op":"add","key":"gold","by":5},{"op":"put","key":"~/hat","hex":"00"}]`, "flag 30 on")
	rig.Eventually(t, "the flag after the commit", func() bool {
		var world struct{ Flags []int }
		return json.Unmarshal([]byte(bo.Do("world").Line), &world) == nil && slices.Contains(world.Flags, 30)
	})
	bo.OK("flag 30 off")
	expectWorld(t, bo, everyFact)
	server.Stop()

	if !isFirstRelease() {
		if got, want := released.catalogue(clone(t, dir)), today.catalogue(clone(t, dir)); len(want) != 1 || !slices.Equal(got, want) {
			t.Errorf("the release reads today's store as %q, want %q", got, want)
		}
	} else if old := released.start("serve", "--data", clone(t, dir), "--listen", rig.FreeAddress(t)); old.Wait() == 0 || !strings.Contains(old.Stderr(), "newer") {
		t.Errorf("the release says of a store with records: %s", old.Stderr())
	}
	today.serve(dir, address)
	bo.OK("flag 7 on")
	expectWorld(t, bo, everyFact)
}

func TestCompatAReleasedLauncherLeavesACopyWithRecordsAlone(t *testing.T) {
	t.Parallel()
	released, _ := programs(t)
	if !isFirstRelease() {
		t.Skip("this release knows records")
	}
	file, err := os.ReadFile("../../../../proto/worldfile/testdata/format2.lampworld")
	dir := t.TempDir()
	if err == nil {
		err = shelf.Put(dir, file)
	}
	kept, _ := filepath.Glob(filepath.Join(store.Folder(dir), "*"))
	if err != nil || len(kept) != 1 {
		t.Fatalf("the shelf has %q: %v", kept, err)
	}
	before, _ := os.ReadFile(kept[0])
	released.launch(dir, "Ann").host()
	if after, err := os.ReadFile(kept[0]); err != nil || !bytes.Equal(after, before) {
		t.Errorf("the copy was touched: %v", err)
	}
	if old := released.start("world", "--data", t.TempDir(), "import", kept[0]); old.Wait() == 0 || !strings.Contains(old.Stderr(), "newer") {
		t.Errorf("the release says of the file: %s", old.Stderr())
	}
}
