package compat

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// pc is a data folder with a launcher on it.
type pc struct {
	program
	name, dir   string
	launcher    *rig.Process
	base, token string
	client      *http.Client
}

func (p program) launch(dir, name string) *pc {
	launcher := p.start("--no-open", "--name", name, "--data", dir, "--listen", rig.FreeAddress(p.t))
	return p.attach(launcher, dir, name, &http.Client{Timeout: rig.Patience})
}

func (p program) attach(launcher *rig.Process, dir, name string, client *http.Client) *pc {
	base, token, _ := strings.Cut(strings.TrimSpace(launcher.Line(0)), "#token=")
	return &pc{p, name, dir, launcher, base, token, client}
}

// call returns the first line of the answer, since the state is a stream.
func (p *pc) call(method, route, body string) string {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.base+route, strings.NewReader(body))
	if err != nil {
		p.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := p.client.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := bufio.NewReader(response.Body).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) || response.StatusCode >= http.StatusMultipleChoices {
		p.t.Fatalf("%s: %s %s: %s %v", p.name, route, body, answer, err)
	}
	return answer
}

func (p *pc) do(action string) { p.call(http.MethodPost, "api/action", action) }

// connect does an action that leads to a lobby, and returns the invite link.
func (p *pc) connect(action string) string {
	p.t.Helper()
	type state struct{ Connection struct{ Phase, Link string } }
	var now state
	p.do(action)
	rig.Eventually(p.t, p.name+"'s lobby", func() bool {
		now = parse[state](p.t, p.call(http.MethodGet, "api/state", ""))[0]
		return now.Connection.Phase == "connected"
	})
	return now.Connection.Link
}

func (p *pc) host() string     { return p.connect(`{"host":{}}`) }
func (p *pc) join(link string) { p.connect(fmt.Sprintf(`{"join":{"target":%q}}`, link)) }
func (p *pc) leave()           { p.do(`{"disconnect":{}}`) }

// awaitCopies waits until the PC's copies are exactly these, each as summary gives it.
func (p *pc) awaitCopies(want ...string) {
	p.t.Helper()
	slices.Sort(want)
	var got []string
	defer func() {
		if !slices.Equal(got, want) {
			p.t.Logf("they are %q", got)
		}
	}()
	rig.Eventually(p.t, fmt.Sprintf("%s's copies to be %q", p.name, want), func() bool {
		paths, _ := filepath.Glob(filepath.Join(p.dir, "copies", "*"+worldfile.Extension))
		got = summaries(paths)
		return slices.Equal(got, want)
	})
}

// summaries gives the name, deletion and number of flags of each world file, in order.
func summaries(paths []string) (lines []string) {
	for _, path := range paths {
		file, _ := os.ReadFile(path)
		c, err := worldfile.Decode(file)
		if err != nil {
			return []string{err.Error()}
		}
		lines = append(lines, summary(c.GetWorld().GetName(), c.GetWorld().GetDeleted(), worldfile.State(c).Counts().Flags))
	}
	slices.Sort(lines)
	return lines
}

func summary(name string, deleted bool, flags int) string {
	return fmt.Sprintf("%s, deleted: %t, flags: %d", name, deleted, flags)
}

// onlyCopies returns a data folder with a player's key and copies, and no store.
func onlyCopies(t *testing.T, dir string) string {
	t.Helper()
	bare := t.TempDir()
	if err := os.CopyFS(filepath.Join(bare, "copies"), os.DirFS(filepath.Join(dir, "copies"))); err != nil {
		t.Fatal(err)
	}
	if err := os.Link(filepath.Join(dir, "key.json"), filepath.Join(bare, "key.json")); err != nil {
		t.Fatal(err)
	}
	return bare
}

// catalogue lists a folder's worlds without their ids, which each host picks for a fork.
func (p program) catalogue(dir string) (lines []string) {
	p.t.Helper()
	type world struct {
		Name, Team, TeamName, Game, Played    string
		Members                               []string
		Position, Flags, Items, Kills, Bosses int
		Deleted, Rival                        bool
	}
	for _, w := range parse[world](p.t, p.world(dir, "list", "--json")...) {
		lines = append(lines, fmt.Sprintf("%+v", w))
	}
	slices.Sort(lines)
	return lines
}

// travel has two released launchers gather a renamed, a deleted and a forked world.
func travel(released program) (ann, bo *pc) {
	t := released.t
	ann, bo = released.launch(t.TempDir(), "Ann"), released.launch(t.TempDir(), "Bo")
	link := ann.host()
	bo.join(link)
	annGame, boGame := released.console(ann.dir, "Ann", link), released.console(bo.dir, "Bo", link)
	playEveryFact(annGame, boGame)
	annGame.OK("end")
	boGame.CloseInput()
	boGame.Wait()
	for _, name := range []string{"Spare", "Doomed"} {
		annGame.OK("newworld " + name)
		bo.do(`{"setReady":{"ready":true}}`)
		begin(annGame)
		annGame.OK("flag 20 on", "end")
	}
	annGame.OK("pickworld World 1")
	released.world(ann.dir, "rename", "Spare", "Zweite Welt ☾")
	released.world(ann.dir, "delete", "Doomed")
	renamed, deleted := summary("Zweite Welt ☾", false, 1), summary("Doomed", true, 1)
	bo.awaitCopies(renamed, deleted, summary("World 1", false, 2))

	bo.leave()
	boGame = released.console(bo.dir, "Bo", bo.host())
	for game, flags := range map[*rig.Console][]string{annGame: {"flag 11 on"}, boGame: {"flag 12 on", "flag 13 on"}} {
		// A member who is not the leader leads once the leader has been away for a moment.
		rig.Eventually(t, game.Name+"'s hunt", func() bool { return game.Do("ready").OK && game.Do("start").OK })
		game.Await("started")
		game.OK(append(flags, "end")...)
		game.CloseInput()
		game.Wait()
	}
	bo.awaitCopies(renamed, deleted, summary("World 1", false, 4))
	bo.leave()
	bo.join(link)
	rival := "World 1" // later releases number it only when they show it
	if isFirstRelease() {
		rival += " (2)"
	}
	for _, p := range []*pc{ann, bo} {
		p.awaitCopies(renamed, deleted, summary("World 1", false, 3), summary(rival, false, 4))
	}
	bo.leave()
	ann.leave()
	bo.launcher.Stop()
	ann.launcher.Stop()
	return ann, bo
}

func TestCompatCopiesOpenWhole(t *testing.T) {
	t.Parallel()
	released, today := programs(t)
	ann, bo := travel(released)
	for _, member := range []*pc{ann, bo} {
		for kind, folder := range map[string]func(*testing.T, string) string{"whole folder": clone, "copies": onlyCopies} {
			want, got := released.catalogue(folder(t, member.dir)), today.catalogue(folder(t, member.dir))
			if member == bo && kind == "whole folder" && isFirstRelease() {
				// The release numbers a fork's sides the other way round on the PC that hosted the
				// second. Today every PC gives the names that the team saw at Ann's.
				swap := strings.NewReplacer("Name:World 1 Team:", "Name:World 1 (2) Team:", "Name:World 1 (2) Team:", "Name:World 1 Team:")
				for i := range want {
					want[i] = swap.Replace(want[i])
				}
				slices.Sort(want)
			}
			if len(want) != 4 || !slices.Equal(got, want) {
				t.Errorf("from %s's %s, today has\n%s\nand the release has\n%s", member.name, kind, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	}

	// Today's launcher hosts from the copies alone, and either side of the fork can be played.
	type world struct {
		Name  string
		Flags int
	}
	for flags, count := range map[string]int{"[7,8,11]": 3, "[7,8,12,13]": 4} {
		host := today.launch(onlyCopies(t, bo.dir), "Bo")
		link := host.host()
		game := today.console(host.dir, "Bo", link)
		worlds := parse[world](t, today.world(host.dir, "list", "--json")...)
		side := slices.IndexFunc(worlds, func(w world) bool { return w.Flags == count })
		if side < 0 {
			t.Fatalf("no world has the flags %s: %+v", flags, worlds)
		}
		game.OK("pickworld " + worlds[side].Name)
		begin(game)
		want := strings.Replace(everyFact, "[7,8]", flags, 1)
		if isFirstRelease() { // its copies hold lasting facts alone, and so not the wounded enemy
			want = strings.Replace(want, `"1":70,`, "", 1)
		}
		expectWorld(t, game, want)
	}
}
