package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm"
	"github.com/lamplight-coop/lamplight/sdk/lockstep/replay"
)

// replayed runs lamplight replay to a good end, and returns the checksum that it printed last.
func replayed(t *testing.T, env []string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), rig.Binary(), append([]string{"replay"}, args...)...)
	command.Env = append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	last := regexp.MustCompile(`\n([0-9a-f]{16})\n$`).FindSubmatch(out)
	if err != nil || last == nil {
		t.Fatalf("replay %q: %v: %s", args, err, out)
	}
	return string(last[1])
}

func recordReplay(t *testing.T, env []string, flags ...string) (path, checksum string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a match.replay")
	line := []string{"record", "--game", "swarm", "--players", "4", "--ticks", "150", "--seed", "7", "--objects", "500", path}
	return path, replayed(t, env, append(line, flags...)...)
}

func replayFails(t *testing.T, status int, want string, args ...string) *rig.Process {
	t.Helper()
	p := rig.Start(t, append([]string{"replay"}, args...)...)
	if got := p.Wait(); got != status || !strings.Contains(p.Stderr(), want) {
		t.Errorf("replay %q exited with %d and said %q, not %q", args, got, p.Stderr(), want)
	}
	return p
}

func TestAReplayIsTheSameInEveryLanguageAndZone(t *testing.T) {
	t.Parallel()
	path, want := recordReplay(t, []string{"LC_ALL=C", "TZ=UTC"})
	for language, zone := range map[string]string{"tr_TR.UTF-8": "Asia/Kathmandu", "de_DE.UTF-8": "America/St_Johns", "ja_JP.UTF-8": "Asia/Tokyo"} {
		env := []string{"LANG=" + language, "LC_ALL=" + language, "TZ=" + zone}
		if _, again := recordReplay(t, env); again != want || replayed(t, env, "verify", path) != want {
			t.Errorf("%s does not give %s", language, want)
		}
	}
	if _, other := recordReplay(t, nil, "--seed", "8"); other == want {
		t.Error("another seed gave the same checksum")
	}
}

func TestAReplayIsTheSameOnEveryArchitecture(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		rig.Unavailable(t, "running a 386 program needs linux/amd64")
	}
	rig.Need(t, "go", "node")
	path, want := recordReplay(t, nil, "--players", "8", "--ticks", "900", "--objects", "1000")
	for arch, system := range map[string]string{"386": "linux", "wasm": "js"} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			run := func(env []string, line ...string) string {
				command := exec.CommandContext(t.Context(), line[0], line[1:]...)
				command.Dir, command.Env = rig.Source(t, "app/internal/games/swarm/testdata/verify"), env
				out, err := command.CombinedOutput()
				if err != nil {
					t.Fatalf("%q: %v: %s", line, err, out)
				}
				return strings.TrimSpace(string(out))
			}
			line := []string{filepath.Join(t.TempDir(), "verify"), path}
			run(append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), "go", "build", "-buildvcs=false", "-o", line[0], ".")
			if arch == "wasm" {
				line = append([]string{"node", filepath.Join(run(nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")}, line...)
			}
			// Go's wasm runner has only a few KB for the environment.
			if got := run([]string{"PATH=" + os.Getenv("PATH")}, line...); got != arch+" "+want {
				t.Errorf("got %q, want %s", got, want)
			}
		})
	}
}

// rerecord plays a replay's inputs into a new file. At the tick astray, its game
// is given another input than the one that is written down.
func rerecord(t *testing.T, path string, astray int, edit func(*replay.Header)) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := replay.ReadFile(path)
	must(err)
	game, header, file := swarm.New(), recorded.Header, new(bytes.Buffer)
	must(recorded.Start(game))
	edit(&header)
	writer, err := replay.NewWriter(file, header, game)
	must(err)
	for inputs := range recorded.Inputs() {
		played := inputs
		if inputs.Tick == astray {
			played.Data = slices.Clone(inputs.Data)
			played.Of(2)[1]++
		}
		game.SetInput(played)
		game.Update()
		must(writer.Tick(inputs, game))
	}
	must(writer.Close())
	path = filepath.Join(t.TempDir(), "again")
	must(os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func TestADivergenceIsReportedAtItsFirstTick(t *testing.T) {
	t.Parallel()
	path, _ := recordReplay(t, nil)
	if p := replayFails(t, 1, "tick 101", "verify", rerecord(t, path, 101, func(*replay.Header) {})); len(p.Lines()) > 0 {
		t.Errorf("it printed %q", p.Lines())
	}
}

func TestDumpsNameTheFirstTickAndField(t *testing.T) {
	t.Parallel()
	recorded, verified, other := t.TempDir(), t.TempDir(), t.TempDir()
	path, _ := recordReplay(t, nil, "--dump", recorded, "--dump-ticks", "3-6")
	replayed(t, nil, "verify", path, "--dump", verified, "--dump-ticks", "5-8")
	recordReplay(t, nil, "--players", "5", "--dump", other, "--dump-ticks", "4")
	if same := rig.Start(t, "replay", "diff", recorded, verified); same.Wait() != 0 {
		t.Errorf("equal dumps gave %q", same.Lines())
	}
	if line := replayFails(t, 1, "differ", "diff", recorded, other).Line(0); !strings.Contains(line, "tick 4") || !strings.Contains(line, "state.") {
		t.Errorf("the difference is %q", line)
	}
	replayFails(t, 1, "no tick in common", "diff", verified, other)
	replayFails(t, 1, "within 0-149", "verify", path, "--dump", other, "--dump-ticks", "150")
	replayFails(t, 1, "within 0-9", "record", path, "--ticks", "10", "--dump", other, "--dump-ticks", "10-20")
}

func TestABadReplayIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	path, _ := recordReplay(t, nil)
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 4
	for want, data := range map[string][]byte{"damaged": flipped, "cut short": whole[:len(whole)/2], "lamplight replay: this is not a replay": []byte("a list of things to buy\n")} {
		bad := filepath.Join(t.TempDir(), "bad")
		if err := os.WriteFile(bad, data, 0o600); err != nil {
			t.Fatal(err)
		}
		replayFails(t, 1, want, "verify", bad)
	}
	replayFails(t, 1, `replay of "chess"`, "verify", rerecord(t, path, -1, func(h *replay.Header) { h.Game = "chess" }))
	replayFails(t, 1, `needs build "0.1"`, "verify", rerecord(t, path, -1, func(h *replay.Header) { h.Build = "0.1" }))
	replayFails(t, 1, "absent", "verify", filepath.Join(t.TempDir(), "absent"))
	replayFails(t, 1, "not an ordinary file", "record", t.TempDir())

	// The dump's folder cannot be made, so this recording fails after it has begun.
	replayFails(t, 1, "a match.replay", "record", path, "--dump", path)
	for line, want := range map[string]string{
		"play": "unknown action", "record --players 65": "1 to 64", "record --ticks 0": "1 to 500000", "record --seed x": "whole number",
		"record --game nightwatch": "no replays", "verify --ticks 5": "does not apply", "verify --dump-ticks 5": "needs --dump", "diff": "missing",
	} {
		replayFails(t, 2, want, append(strings.Fields(line), path)...)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(after, whole) {
		t.Error("a failed command changed the file")
	}
}
