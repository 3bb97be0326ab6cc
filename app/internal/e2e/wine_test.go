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

// Wine's server makes every socket, so only one machine of a test can run Windows.
func TestWineDiscovery(t *testing.T) {
	r := wineReleases(t)
	network := rig.NewNetwork(t)
	windows, linux := network.Machine(), network.Machine()
	program := r.underWine(t, newBuild).path()
	// The VPN is not the default route, as on a player's PC.
	rig.NewNamedNetwork(t, "lan0", "192.168.77").Plug(windows)
	windows.Run("ip", "route", "add", "default", "via", "192.168.77.254")

	linux.Start(rig.Binary(), "serve", "--name", "Linux").Line(0)
	windows.Start("wine", program, "serve", "--name", "Windows").Line(0)
	for want, found := range map[string][]string{
		`"name":"Linux","address":"10.77.0.2:31620"`:   windows.Run("wine", program, "discover", "--timeout", "3s", "--json"),
		`"name":"Windows","address":"10.77.0.1:31620"`: linux.Run(rig.Binary(), "discover", "--timeout", "3s", "--json"),
	} {
		if t.Log(found); !strings.Contains(strings.Join(found, ""), want) {
			t.Errorf("no host has %s", want)
		}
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
