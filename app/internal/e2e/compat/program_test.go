package compat

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

const releaseVariable = "LAMPLIGHT_RELEASE"

func TestMain(m *testing.M) {
	if os.Getenv(releaseVariable) == "" {
		os.Exit(m.Run()) // No test can run, so there is nothing to build.
	}
	os.Exit(rig.Main(m))
}

// releaseFile returns the path of something that build/compat made from the release.
func releaseFile(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv(releaseVariable) == "" {
		rig.Unavailable(t, "there is no release to test against; run build/compat")
	}
	return filepath.Join(os.Getenv(releaseVariable), name)
}

// isFirstRelease reports whether the release is the one that knew neither records nor moves of host.
func isFirstRelease() bool { return strings.Contains(os.Getenv(releaseVariable), "release-224b09e") }

// program is one build of Lamplight.
type program struct {
	t    *testing.T
	path string
}

func programs(t *testing.T) (released, today program) {
	t.Helper()
	return program{t, releaseFile(t, "lamplight")}, program{t, rig.Binary()}
}

func (p program) start(args ...string) *rig.Process {
	p.t.Helper()
	return rig.StartCommand(p.t, exec.Command(p.path, args...))
}

// run runs a command to a good end, and returns the lines that it printed.
func (p program) run(args ...string) []string {
	p.t.Helper()
	process := p.start(args...)
	if status := process.Wait(); status != 0 {
		p.t.Fatalf("%s %q exited with %d: %s", p.path, args, status, process.Stderr())
	}
	return process.Lines()
}

func (p program) world(dir string, args ...string) []string {
	p.t.Helper()
	return p.run(append([]string{"world", "--data", dir}, args...)...)
}

// serve hosts from a data folder, and returns the invite link.
func (p program) serve(dir, address string) (server *rig.Process, link string) {
	p.t.Helper()
	server = p.start("serve", "--data", dir, "--listen", address)
	return server, server.Line(0)
}

// console connects the player of a data folder.
func (p program) console(dir, name, host string) *rig.Console {
	p.t.Helper()
	c := &rig.Console{Process: p.start("console", "--data", dir, "--name", name, "--game", "bloodborne", host), Name: name, Dir: dir}
	c.Await("connected")
	return c
}

func parse[T any](t *testing.T, lines ...string) []T {
	t.Helper()
	values := make([]T, len(lines))
	for i, line := range lines {
		if err := json.Unmarshal([]byte(line), &values[i]); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
	return values
}

// expectFields fails unless each JSON line has every field of the wanted one. It may have more.
func expectFields(t *testing.T, got []string, want ...string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	objects := parse[map[string]json.RawMessage](t, got...)
	for i, fields := range parse[map[string]json.RawMessage](t, want...) {
		for name, value := range fields {
			if string(objects[i][name]) != string(value) {
				t.Errorf("%s is not %s in %s", name, value, got[i])
			}
		}
	}
}

// clone copies a data folder, so that two builds can each be the first to open it.
func clone(t *testing.T, dir string) string {
	t.Helper()
	twin := t.TempDir()
	if err := os.CopyFS(twin, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return twin
}
