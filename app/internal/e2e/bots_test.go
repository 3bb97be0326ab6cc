package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

type botLine struct {
	Name  string
	Kills *int
	World string
}

func startBots(t *testing.T, args ...string) *rig.Process {
	return rig.Start(t, append([]string{"bots", "--listen", "127.0.0.1:0"}, args...)...)
}

// agreed waits for the command, and returns the kills on which its bots agree.
func agreed(t *testing.T, bots *rig.Process, players int) int {
	t.Helper()
	if status := bots.Wait(); status != 0 || len(bots.Lines()) != players {
		t.Fatalf("bots exited with %d after %q", status, bots.Lines())
	}
	lines, names := make([]botLine, players), map[string]bool{}
	for i, text := range bots.Lines() {
		line := &lines[i]
		if err := json.Unmarshal([]byte(text), line); err != nil || line.Kills == nil || line.World == "" || names[line.Name] ||
			line.World != lines[0].World || *line.Kills != *lines[0].Kills {
			t.Fatalf("the bots printed %q: %v", bots.Lines(), err)
		}
		names[line.Name] = true
	}
	return *lines[0].Kills
}

func TestBotsCommandPlaysThroughARestartAndGoesOnNextTime(t *testing.T) {
	t.Parallel()
	server, data := rig.Serve(t, "--open"), t.TempDir()
	bots := startBots(t, "--game", "nightwatch", "--players", "3", "--for", "10m", "--data", data, server.Address)
	rig.Eventually(t, "a kill", func() bool { return strings.Contains(bots.Stderr(), "first kill") })
	if second := startBots(t, "--data", data, server.Address); second.Wait() != 1 || !strings.Contains(second.Stderr(), "other bots") {
		t.Errorf("a second run on the folder said %q", second.Stderr())
	}
	server.Restart()
	rig.Eventually(t, "new links", func() bool { return strings.Count(bots.Stderr(), "the host is back") >= 3 })
	bots.Stop()
	kills := agreed(t, bots, 3)

	again := agreed(t, startBots(t, "--for", "200ms", "--data", data, server.Link), 4)
	if kills == 0 || again < kills {
		t.Errorf("the team had %d kills, and then %d", kills, again)
	}
}

func TestBotsCommandRefusesBadFlags(t *testing.T) {
	for line, want := range map[string]string{
		"--game chess 127.0.0.1:9": "they play nightwatch",
		"--players 5 127.0.0.1:9":  "at most 4",
		"--players 0 127.0.0.1:9":  "--players",
		"--for 30 127.0.0.1:9":     "such as 30s",
		"--for 1s":                 "HOST is missing",
	} {
		if bots := startBots(t, strings.Fields(line)...); bots.Wait() != 2 || !strings.Contains(bots.Stderr(), want) {
			t.Errorf("%q gave %q", line, bots.Stderr())
		}
	}
}
