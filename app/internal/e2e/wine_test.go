//go:build linux

package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// wineReleases returns the Windows builds that build/wine has made.
func wineReleases(t *testing.T) releases {
	dir := os.Getenv("LAMPLIGHT_WINE_RELEASES")
	if dir == "" {
		t.Skip("build/wine runs this test")
	}
	return releases{dir: dir, platform: "windows"}
}

func (r releases) underWine(t *testing.T, version string) installed {
	player := r.copyOf(t, version)
	player.command = []string{"wine", player.path()}
	// A build that restarted is no child of the test's. This ends build/wine's own prefix only.
	t.Cleanup(func() { _ = exec.Command("sh", "-c", "wineserver --kill; wineserver --wait").Run() })
	return player
}

func TestWineDiscovery(t *testing.T) {
	player := wineReleases(t).underWine(t, newBuild)
	player.start("serve", "--name", "Ada", "--listen", "127.0.0.1:31620").Line(0)
	found := player.run("discover", "--timeout", "3s", "--json", "--listen", "127.0.0.1:0")
	if t.Log(found); !strings.Contains(found, `"name":"Ada"`) || !strings.Contains(found, "127.0.0.1:31620") {
		t.Error("the host was not found")
	}
}

func TestWineUpdateCommand(t *testing.T) {
	r := wineReleases(t)
	_, address := r.underWine(t, newBuild).serve(t.TempDir())
	guest := r.underWine(t, oldBuild)
	guest.run("update", "--from", address)
	guest.expectVersion(newBuild)
}

func TestWineOldLauncherJoinsANewerHost(t *testing.T) {
	r := wineReleases(t)
	server, _ := r.underWine(t, newBuild).serve(t.TempDir())
	guest := r.underWine(t, oldBuild)
	page := guest.launch()
	page.join(server.Line(0))
	page.awaitLobbyOn(newBuild)
	guest.expectVersion(newBuild)
}

func TestWineBuildThatFailsToStartGivesWay(t *testing.T) {
	r := wineReleases(t)
	player, file := r.underWine(t, oldBuild), r.sign(t, string(contentOf(t, r.dir+"/fails-to-start.exe")))
	player.feed = r.feedWith(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(file) })
	// The shell holds the output open for the processes that follow the first.
	player.command = []string{"sh", "-c", `wine "$0" "$@" 2>&1 | cat`, player.path()}
	server := player.start("serve", "--listen", rig.FreeAddress(t))
	rig.Eventually(t, "the old build to host again", func() bool {
		_, after, _ := strings.Cut(strings.Join(server.Lines(), "\n"), "it ended before it was up")
		return strings.Contains(after, "lamplight://")
	})
	player.expectVersion(oldBuild)
}
