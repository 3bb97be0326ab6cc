package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// hunt starts consoles, puts them in one team and begins its hunt.
func hunt(t *testing.T, server *rig.Server, names ...string) (team []*rig.Console) {
	t.Helper()
	for i, name := range names {
		member := rig.Join(t, name, server.Link)
		if team = append(team, member); i == 0 {
			member.OK("create", "ready")
			continue
		}
		team[0].OK("invite " + name)
		member.Await("invited")
		member.OK("accept", "ready")
	}
	team[0].OK("start")
	for _, member := range team {
		member.Await("started")
	}
	return team
}

// The routes are written out again here, so that the built-in profile is checked too.
func bloodborneRoute(channel int) string {
	for route, channels := range map[string][]int{
		"same map": {
			0x06, 0x0e, 0x0f, 0x31, 0x34, 0x3d, 0x41, 0x24, 0x25, 0x14, 0x12, 0x30, 0x37, 0x3e, 0x40, 0x2a, 0x2b, 0x2d, 0x2e,
		},
		"from owner": {0x04, 0x05, 0x17, 0x29, 0x36},
		"to owner":   {0x15, 0x16},
		"nobody":     {0x2c, 0x2f, 0x27},
	} {
		if slices.Contains(channels, channel) {
			return route
		}
	}
	return "team"
}

func TestEveryChannelArrivesWhereTheProfileSays(t *testing.T) {
	t.Parallel()
	team := hunt(t, rig.Serve(t), "Ann", "Bo", "Çelik", "大輔")
	maps, owners := []int{1, 1, 1, 2}, []bool{true, false, false, true}
	for i, member := range team {
		member.OK(fmt.Sprint("place ", maps[i]))
	}
	for _, member := range team {
		member.AwaitMatch("owner", func(e rig.Event) bool { return e.Map == 2 })
	}
	for _, member := range team {
		for channel := range 68 {
			member.OK(fmt.Sprintf("send %d %02X", channel, channel))
		}
		member.OK("send 8 ff") // the end mark
	}
	for to, member := range team {
		var want, got []string
		for from, sender := range team {
			if from == to {
				continue
			}
			member.AwaitMatch("packet", func(e rig.Event) bool { return e.From == sender.Name && e.Hex == "ff" })
			here := maps[from] == maps[to]
			arrives := map[string]bool{"team": true, "same map": here, "from owner": here && owners[from], "to owner": here && owners[to]}
			for channel := range 68 {
				if arrives[bloodborneRoute(channel)] {
					want = append(want, fmt.Sprintf("%s %d %02x", sender.Name, channel, channel))
				}
			}
		}
		for _, e := range member.Take("packet") {
			got = append(got, fmt.Sprintf("%s %d %s", e.From, e.Channel, e.Hex))
		}
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s got\n%q, want\n%q", member.Name, got, want)
		}
	}
}

func TestWhatWasAnsweredSurvivesKill9(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	team := hunt(t, server, "Ann", "Bo")
	ann, bo := team[0], team[1]
	var lines []string
	for id := range 3000 {
		lines = append(lines, fmt.Sprintf("flag %d on", 20000+id), fmt.Sprint("take ", id))
	}
	ann.Send(lines...)
	for range 200 {
		if done := ann.Done(); !done.OK {
			t.Fatal(done.Line)
		}
	}
	server.Kill()
	ann.Kill() // so that nothing is retried
	answered := 200 + len(ann.Take("done"))
	server.Restart()

	world := bo.Do("world")
	for i := range answered {
		id := i / 2
		if i%2 == 0 && !slices.Contains(world.Flags, int64(20000+id)) || i%2 == 1 && world.Items[fmt.Sprint(id)] != "Ann" {
			t.Fatalf("%q was answered and is gone", lines[i])
		}
	}
}

func TestCommandsTypedDuringAnOutageCountOnce(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	ann := hunt(t, server, "Ann")[0]
	ann.OK("place 1", "hp 5 100")
	server.Kill()
	lines := []string{"take 1", "hit 5 30", "flag 7 on", "hp 6 50", "place 1"}
	ann.Send(lines...)
	server.Restart()
	for range lines {
		if done := ann.Done(); !done.OK {
			t.Fatal(done.Line)
		}
	}
	if world := ann.Do("world"); !maps.Equal(world.HP, map[string]int64{"5": 70, "6": 50}) || world.Items["1"] != "Ann" {
		t.Fatal(world.Line)
	}
}

func TestAScriptRunsToItsEnd(t *testing.T) {
	t.Parallel()
	ann := rig.StartConsole(t, t.TempDir(), "Ann", rig.Serve(t).Link)
	script := []struct {
		line string
		ok   bool
	}{
		{"\ufeffworld", false},
		{"create\r", true},
		{"start", false},
		{"flag 1 on", false},
		{"ready", true},
		{"start", true},
		{"dance", false},
		{"flag -1 on", false},
		{"send 6 abc", false},
		{"send 68 00", false},
		{"send 8 " + strings.Repeat("00", 25601), false},
		{"send 8 " + strings.Repeat("00", 100000), false},
		{"hit 1 1", false},
		{"place 4", true},
		{"hp 1 20", true},
		{"hit 1 11", true},
		{"hp 1 9", true},
		{"world", true},
	}
	for _, step := range script {
		ann.Send(step.line, "")
	}
	ann.CloseInput()
	if status := ann.Wait(); status != 0 {
		t.Fatalf("exit status %d", status)
	}
	dones := ann.Take("done")
	for i, step := range script {
		if done := dones[i]; done.OK != step.ok || (done.Reason == "") != step.ok || !strings.Contains(step.line, done.Command) {
			t.Errorf("%.20q: %s", step.line, done.Line)
		}
	}
	if last := dones[len(dones)-1].Line; !strings.Contains(last, `"flags":[],"items":{},"hp":{"1":9}`) {
		t.Error(last)
	}
}

func TestTheHostsKeyIsPinnedOnFirstContact(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t, "--open")
	ann := rig.Join(t, "Ann", server.Address)
	ann.CloseInput()
	ann.Wait()
	server.Kill()
	server.Dir = t.TempDir()
	server.Restart()

	again := rig.StartConsole(t, ann.Dir, "Ann", server.Address)
	if refused := again.Await("refused"); again.Wait() == 0 || !strings.Contains(refused.Reason, "different host") {
		t.Fatal(refused.Line)
	}
	rig.StartConsole(t, ann.Dir, "Ann", server.Link).Await("connected")
}

func TestABadProfileIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte("id = \"x\"\r\nteam_size = = 4\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ann := rig.StartConsole(t, t.TempDir(), "Ann", "127.0.0.1:9", "--game", path)
	if ann.Wait() == 0 || !strings.Contains(ann.Stderr(), "line 2") {
		t.Fatal(ann.Stderr())
	}
}

func TestLeavingDoesNotOvertakeWhatWasSent(t *testing.T) {
	t.Parallel()
	team := hunt(t, rig.Serve(t), "Ann", "Bo")
	const packets = 20
	for range packets {
		team[0].Send("send 7 " + strings.Repeat("ab", 25600))
	}
	team[0].Send("leave")
	for range packets {
		if got := team[1].Await("packet"); len(got.Hex) != 2*25600 || got.From != "Ann" {
			t.Fatalf("%d hex digits from %q", len(got.Hex), got.From)
		}
	}
}
