package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// onOnePC starts Lamplight with a usual data folder that it shares with others.
func onOnePC(t *testing.T, usual string, args ...string) *rig.Process {
	t.Helper()
	rig.Need(t, "env")
	return rig.StartCommand(t, exec.Command("env", append([]string{"LAMPLIGHT_DATA=" + usual, rig.Binary()}, args...)...))
}

func hasPrinted(p *rig.Process, parts ...string) bool {
	return slices.ContainsFunc(p.Lines(), func(line string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) })
	})
}

// awaitPrinted waits for one line that has every part.
func awaitPrinted(t *testing.T, p *rig.Process, parts ...string) {
	t.Helper()
	rig.Eventually(t, "a line with "+strings.Join(parts, " and "), func() bool { return hasPrinted(p, parts...) })
}

func awaitSaid(t *testing.T, p *rig.Process, text string) {
	t.Helper()
	rig.Eventually(t, text, func() bool { return strings.Contains(p.Stderr(), text) })
}

func TestDevKeepsItsWorldAndFollowsAChangedGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	dev := rig.Start(t, "dev", "--data", dir, "--delay", "5ms", "--loss", "2%", "--", rig.Binary(), "console", "--game-build", "1")
	dev.Send("all: place 1", "2: flag 7 on")
	awaitPrinted(t, dev, "[Player2] ", `"command":"flag","ok":true`)
	dev.Send("/quit")
	if status := dev.Wait(); status != 0 || strings.Count(dev.Stderr(), "copy ended (exit status 0)") != 2 {
		t.Fatalf("dev exited with %d", status)
	}

	dev = rig.Start(t, "dev", "--data", dir, "--players", "3", "--", rig.Binary(), "console", "--game-build", "2")
	dev.Send("3: place 1", "world")
	dev.CloseInput()
	awaitPrinted(t, dev, "[Player3] ", `"command":"place","ok":true`)
	awaitPrinted(t, dev, "[Player3] ", `"flags":[7]`)
	if status := dev.Stop(); status != 0 {
		t.Fatalf("dev exited with %d", status)
	}
}

func TestDevSaysWhyItCannotPlay(t *testing.T) {
	t.Parallel()
	rig.Need(t, "sh")
	for want, args := range map[string][]string{
		"PROGRAM is missing":                      {},
		"cannot run \"./no-such-game\"":           {"./no-such-game"},
		"below 100%":                              {"--loss", "2", "sh"},
		"such as 100ms":                           {"--delay", "100", "sh"},
		"from 1 to 64":                            {"--players", "0", "sh"},
		"ended (exit status 3) before the hunt":   {"--", "sh", "-c", "exit 3"},
		"Player1, Player2 did not connect within": {"--wait", "200ms", "--", "sh", "-c", "sleep 600; true"},
		"too few for 5 players":                   {"--players", "5", "--", rig.Binary(), "console", "--game", rig.Source(t, "sdk/c/example/example.toml")},
	} {
		usual := t.TempDir()
		dev := onOnePC(t, usual, append([]string{"dev"}, args...)...)
		if status := dev.Wait(); status == 0 || !strings.Contains(dev.Stderr(), want) {
			t.Errorf("%q exited with %d and said %q, not %q", args, status, dev.Stderr(), want)
		}
		// The line comes only once the script's own child has let go of its output.
		if slices.Contains(args, "--wait") && strings.Count(dev.Stderr(), "copy ended") != 2 {
			t.Errorf("a copy's child outlived dev: %s", dev.Stderr())
		}
		if left, _ := os.ReadDir(filepath.Join(usual, "dev")); len(left) > 0 {
			t.Errorf("%q left %v behind", args, left)
		}
	}
}

func TestACopyThatListsHostsFindsDevs(t *testing.T) {
	t.Parallel()
	dev := rig.Start(t, "dev", "--players", "1", "--delay", "1ms", "--", rig.CExample(t))
	dev.Send("hosts")
	awaitPrinted(t, dev, "[Player1] host ", "Lamplight dev at 127.0.0.1:")
	dev.Stop()
}
