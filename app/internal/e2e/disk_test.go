package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

const mendedNotice = "were damaged or missing"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// alone begins a hunt of one.
func alone(t testing.TB, server *rig.Server) *rig.Console {
	t.Helper()
	ann := rig.Join(t, "Ann", server.Link)
	ann.OK("create", "ready", "start", "place 1")
	return ann
}

// The console dies with the server, so no retry of its can hide a loss.
func TestNothingAcceptedIsLostToKills(t *testing.T) {
	t.Parallel()
	const burst = 60
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("LAMPLIGHT_TEST_KILLS"), "20"))
	must(t, err)
	random := rand.New(rand.NewPCG(5, 5))
	server := rig.Serve(t)
	ann := alone(t, server)
	var accepted []int
	cutShort := 0
	for kill := range kills {
		for n := range burst {
			if ann.Send(fmt.Sprint("take ", 1+kill*burst+n)); n%3 == 0 {
				time.Sleep(200 * time.Microsecond) // so that they make many batches
			}
			if n > burst/2 && random.IntN(burst/4) == 0 {
				break
			}
		}
		answers := []rig.Event{ann.Done()}
		server.Kill()
		ann.Kill()
		answers = append(answers, ann.Take("done")...)
		for n, done := range answers {
			if !done.OK {
				t.Fatalf("kill %d: %s", kill, done.Line)
			}
			accepted = append(accepted, 1+kill*burst+n)
		}
		server.Restart()
		ann = rig.StartConsole(t, ann.Dir, "Ann", server.Link)
		ann.Await("started")
		items := ann.Do("world").Items
		for _, item := range accepted {
			if items[strconv.Itoa(item)] != "Ann" {
				t.Fatalf("kill %d lost item %d", kill, item)
			}
		}
		if items[strconv.Itoa(1+kill*burst+len(answers))] != "" {
			cutShort++
		}
		if strings.Contains(server.Stderr(), mendedNotice) {
			t.Fatalf("kill %d was taken for damage", kill)
		}
	}
	t.Logf("%d accepted changes outlived %d kills; %d fell between a write and its answer", len(accepted), kills, cutShort)
}

func TestEachFileOfTheStoreMayBeLost(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	ann := alone(t, server)
	ann.OK("take 1")
	server.Stop()
	server.Restart()
	ann.OK("take 2", "flag 7 on")
	want, link, whole := ann.Do("world").Line, server.Link, server.Dir
	ann.Stop()
	server.Stop()

	names := []string{"inventory.json"}
	for _, dir := range []string{"journal", "backups", "badger"} {
		found, _ := fs.Glob(os.DirFS(whole), dir+"/*")
		if len(found) == 0 {
			t.Fatalf("%s is empty", dir)
		}
		names = append(names, found...)
	}
	for _, name := range names {
		for _, how := range []string{"emptied", "scrambled", "deleted"} {
			server.Dir = t.TempDir()
			must(t, os.CopyFS(server.Dir, os.DirFS(whole)))
			left := harm(t, filepath.Join(server.Dir, name), how)
			server.Restart()
			ann = rig.StartConsole(t, ann.Dir, "Ann", server.Link)
			ann.Await("started")
			ann.OK("place 1")
			if got := ann.Do("world").Line; got != want || server.Link != link {
				t.Fatalf("%s %s: %s at %s, want %s", name, how, got, server.Link, want)
			}
			ann.OK("take 3")
			ann.Kill()
			if name == "inventory.json" && how == "deleted" {
				continue // It holds nothing of a world, and older builds wrote none.
			}
			rig.Eventually(t, "the notice of "+name+" "+how, func() bool {
				return strings.Contains(server.Stderr(), name) && strings.Contains(server.Stderr(), "nothing was lost")
			})
			if how != "deleted" {
				expectAside(t, server.Dir, name, left)
			}
		}
	}
}

// harm returns what is left of the file.
func harm(t *testing.T, path, how string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	switch how {
	case "deleted":
		must(t, os.Remove(path))
		return nil
	case "emptied":
		data = nil
	default:
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	}
	must(t, os.WriteFile(path, data, 0o600))
	return data
}

func expectAside(t *testing.T, dir, name string, want []byte) {
	t.Helper()
	kept, _ := filepath.Glob(filepath.Join(dir, "damaged", "*", name))
	if len(kept) != 1 {
		t.Fatalf("%s is kept aside as %q", name, kept)
	}
	if got, err := os.ReadFile(kept[0]); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s was changed: %v", kept[0], err)
	}
}

func TestAWorldThatIsGoneIsNamed(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	alone(t, server).OK("take 1")
	server.Stop()
	for _, dir := range []string{"journal", "backups", "badger"} {
		must(t, os.RemoveAll(filepath.Join(server.Dir, dir)))
	}
	server.Restart()
	rig.Eventually(t, "the notice", func() bool {
		return strings.Contains(server.Stderr(), "Nothing could be recovered") && strings.Contains(server.Stderr(), "World 1")
	})
}

func TestAFullDiskWarnsRelaysAndRecovers(t *testing.T) {
	t.Parallel()
	machine, volume := rig.NewMachine(t), t.TempDir()
	machine.Run("mount", "-t", "tmpfs", "-o", "size=80m", "tmpfs", volume)
	filler := filepath.Join(volume, "filler")
	fill := func() {
		if full := machine.Start("dd", "if=/dev/zero", "of="+filler, "bs=1M"); full.Wait() == 0 {
			t.Fatal("the volume has no end")
		}
	}
	serve := func() *rig.Process {
		return machine.Start(rig.Binary(), "serve", "--data", filepath.Join(volume, "data"), "--listen", "127.0.0.1:47000")
	}
	server := serve()
	link := server.Line(0)
	join := func(name string) *rig.Console {
		c := &rig.Console{Name: name, Process: machine.Start(rig.Binary(),
			"console", "--data", t.TempDir(), "--name", name, "--game", "bloodborne", link)}
		c.Await("connected")
		return c
	}
	ann, bo := join("Ann"), join("Bo")
	ann.OK("create", "ready", "invite Bo")
	bo.Await("invited")
	bo.OK("accept", "ready")
	ann.OK("start", "place 1", "take 1")
	ann.Await("started")
	bo.Await("started")
	bo.OK("place 1")

	var sent int64
	expectWarnedAndRelaying := func() {
		t.Helper()
		for _, member := range []*rig.Console{ann, bo} {
			member.AwaitMatch("saving", func(e rig.Event) bool { return !e.OK && strings.Contains(e.Reason, "disk") })
		}
		sent++
		bo.OK(numbered(sent))
		ann.AwaitMatch("packet", func(e rig.Event) bool { return numberOf(e) == sent })
		if early := ann.Take("done"); len(early) > 0 {
			t.Fatalf("answered on a full disk: %s", early[0].Line)
		}
	}
	expectSaved := func(items int) {
		t.Helper()
		machine.Run("rm", filler)
		if done := ann.Done(); !done.OK {
			t.Fatal(done.Line)
		}
		if world := bo.Do("world"); len(world.Items) != items {
			t.Fatal(world.Line)
		}
	}
	fill()
	ann.Send("take 2")
	expectWarnedAndRelaying()
	expectSaved(2)
	bo.AwaitMatch("saving", func(e rig.Event) bool { return e.OK })

	// The same, with the server started anew on the full disk.
	server.Kill()
	fill()
	server = serve()
	server.Line(0)
	ann.Await("started")
	bo.Await("started")
	ann.Send("take 3")
	expectWarnedAndRelaying()
	expectSaved(3)
	if server.Stop() != 0 || strings.Contains(server.Stderr(), mendedNotice) {
		t.Fatal("the server did not recover cleanly")
	}
}

func TestANewDataFolderIsSmall(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	alone(t, server).OK("take 1")
	var size int64 // not counting holes out, as on Windows
	must(t, filepath.Walk(server.Dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil // a temporary file may just have gone
	}))
	if t.Logf("%.1f MiB", float64(size)/(1<<20)); size == 0 || size >= 64<<20 {
		t.Errorf("%d bytes", size)
	}
}
