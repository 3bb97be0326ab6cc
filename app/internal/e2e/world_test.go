package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/shelf"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

const sampleWorld = "../../../proto/worldfile/testdata/format1.lampworld"

// worldFolder runs `lamplight world` on a data folder.
type worldFolder struct {
	t   *testing.T
	dir string
}

type worldDone struct {
	World               netserver.World
	Outcome, Undo, File string
}

func (f worldFolder) start(args ...string) *rig.Process {
	return rig.Start(f.t, append([]string{"world", "--data", f.dir}, args...)...)
}

func (f worldFolder) run(args ...string) []string {
	f.t.Helper()
	process := f.start(args...)
	if status := process.Wait(); status != 0 {
		f.t.Fatalf("world %q: status %d: %s", args, status, process.Stderr())
	}
	return process.Lines()
}

func (f worldFolder) do(args ...string) worldDone {
	f.t.Helper()
	return worldJSON[worldDone](f, args...)[0]
}

func worldJSON[T any](f worldFolder, args ...string) []T {
	f.t.Helper()
	lines := f.run(append(args, "--json")...)
	values := make([]T, len(lines))
	for i, line := range lines {
		if err := json.Unmarshal([]byte(line), &values[i]); err != nil {
			f.t.Fatalf("world %q printed %q: %v", args, line, err)
		}
	}
	return values
}

func TestAWorldMovesToAFriendsPC(t *testing.T) {
	t.Parallel()
	first := rig.Serve(t)
	here := worldFolder{t, first.Dir}
	team := hunt(t, first, "Ann", "Bo")
	team[0].OK("flag 7 on", "take 1")
	team[1].OK("take 2")

	before := here.run("list", "--json")
	offline := filepath.Join(t.TempDir(), "cloud drive")
	mustFail(t, here.start("export", filepath.Join(offline, "ours.lampworld")), 1, "offline")
	mustFail(t, here.start("export", filepath.Join(first.Dir, "control.json")), 1, "is not a world")
	if _, err := os.Stat(offline); err == nil || !slices.Equal(here.run("list", "--json"), before) {
		t.Fatal("a failed export changed something")
	}
	file := here.do("export", "World 1", t.TempDir()).File
	for _, member := range team {
		member.Kill()
	}
	first.Kill()

	second := rig.Serve(t)
	there := worldFolder{t, second.Dir}
	there.run("verify", file)
	if done := there.do("import", file); done.Outcome != "added" || !slices.Equal(done.World.Members, []string{"Ann", "Bo"}) {
		t.Fatalf("imported %+v", done)
	}
	second.Restart() // an import that was answered is on disk
	for _, was := range team {
		member := rig.StartConsole(t, was.Dir, was.Name, second.Link)
		members := member.Await("team").Members
		world := member.Do("world")
		if len(members) != 2 || !slices.Equal(world.Flags, []int64{7}) || world.Items["1"] != "Ann" || world.Items["2"] != "Bo" {
			t.Errorf("%s is in %q and sees %s", was.Name, members, world.Line)
		}
	}
	if rig.Join(t, "Ann", second.Link).Do("world").OK {
		t.Error("a stranger with a member's name has the world")
	}
}

func TestARestoreAndADeletionCanBeUndone(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	folder := worldFolder{t, server.Dir}
	ann := hunt(t, server, "Ann")[0]
	ann.OK("flag 7 on")
	server.Stop() // makes a point, though the hunt goes on
	server.Restart()
	ann.OK("flag 8 on", "take 1")
	points := worldJSON[netserver.Point](folder, "points")
	early := points[len(points)-1]
	if early.Flags != 1 || early.Why != "during a hunt" {
		t.Fatalf("the points are %+v", points)
	}
	mustFail(t, folder.start("restore", early.ID), 1, "end the hunt")
	ann.CloseInput()
	ann.Wait()
	rig.Eventually(t, "a point after the hunt", func() bool {
		made, _ := filepath.Glob(filepath.Join(server.Dir, "history", "*", "*_3_between-hunts.lampworld"))
		return len(made) == 1
	})

	mustFail(t, folder.start("restore", "yesterday"), 1, "no restore point")
	restored := folder.do("restore", "World 1", early.ID)
	ann = rig.StartConsole(t, ann.Dir, "Ann", server.Link)
	if world := ann.Do("world"); !slices.Equal(world.Flags, []int64{7}) || len(world.Items) != 0 {
		t.Fatalf("after the restore: %s", world.Line)
	}

	// The rest is on an idle folder.
	server.Kill()
	id := netserver.FormatID(restored.World.ID)
	folder.run("restore", id[:8], restored.Undo)
	folder.run("rename", id, "Old Yharnam")
	if !folder.do("delete", "Old Yharnam").World.Deleted || !strings.Contains(strings.Join(folder.run(), "\n"), id+"  deleted") {
		t.Fatal("the world is not deleted")
	}
	if back := folder.do("undelete", "Old Yharnam").World; back.Deleted || back.Flags != 2 || back.Items != 1 {
		t.Fatalf("the world came back as %+v", back)
	}
	folder.run("verify")
	mustFail(t, folder.start("delete", "World 9"), 1, "no world is called")
	mustFail(t, folder.start("delete"), 2, "WORLD is missing")
}

func TestAChangeToAnIdleFolderReachesItsPlayersCopy(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	ann := hunt(t, server, "Ann")[0]
	ann.OK("flag 7 on")
	own := worldFolder{t, ann.Dir}
	own.run("import", worldFolder{t, server.Dir}.do("export", t.TempDir()).File)
	own.run("rename", "World 1", "Ours")
	if kept, err := shelf.List(ann.Dir); err != nil || len(kept) != 1 || kept[0].World.Name != "Ours" {
		t.Errorf("the shelf has %v: %v", kept, err)
	}
}

func TestABadImportIsRefusedAndChangesNothing(t *testing.T) {
	t.Parallel()
	folder, dir := worldFolder{t, t.TempDir()}, t.TempDir()
	folder.run("import", sampleWorld)
	before, good := folder.run("list", "--json"), contentOf(t, sampleWorld)
	flipped := func(at int) []byte {
		bad := bytes.Clone(good)
		bad[at] ^= 2
		return bad
	}
	for cause, bad := range map[string][]byte{
		"cut short":             good[:len(good)/2],
		"altered":               flipped(len(good) / 2),
		"newer Lamplight":       flipped(11),
		"not a Lamplight world": []byte("PK\x03\x04"),
		"too large":             good,
	} {
		path := filepath.Join(dir, "bad.lampworld")
		err := os.WriteFile(path, bad, 0o600)
		if err == nil && cause == "too large" {
			err = os.Truncate(path, worldfile.MaxSize+1)
		}
		if err != nil {
			t.Fatal(err)
		}
		mustFail(t, folder.start("import", path), 1, cause)
	}
	mustFail(t, folder.start("verify", dir), 1, "not a Lamplight world")
	mustFail(t, folder.start("import", filepath.Join(dir, "missing")), 1, "cannot be read")
	if after := folder.run("list", "--json"); len(after) != 1 || !slices.Equal(after, before) {
		t.Errorf("the folder had %q, and has %q", before, after)
	}
}

func TestWorldCommandsReachALauncher(t *testing.T) {
	t.Parallel()
	folder := worldFolder{t, t.TempDir()}
	rig.Start(t, "--no-open", "--name", "Bo", "--data", folder.dir, "--listen", rig.FreeAddress(t)).Line(0)
	folder.run("import", sampleWorld)
	if worlds := worldJSON[netserver.World](folder, "list"); len(worlds) != 1 || worlds[0].Items != 1 || worlds[0].Game != "Bloodborne" {
		t.Errorf("listed %+v", worlds)
	}
}
