package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// standInDesktop is a user's desktop, whose browser only notes what it was given.
type standInDesktop struct {
	t    *testing.T
	home string
}

func newStandInDesktop(t *testing.T) standInDesktop {
	t.Helper()
	rig.Need(t, "xdg-mime")
	d := standInDesktop{t, t.TempDir()}
	if err := os.WriteFile(filepath.Join(d.home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >>\"$HOME/tabs\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return d
}

// start runs the launcher on this user's usual data folder.
func (d standInDesktop) start(variables []string, args ...string) *rig.Process {
	d.t.Helper()
	environment := []string{"-i", "DISPLAY=stand-in", "HOME=" + d.home, "PATH=" + d.home + ":" + os.Getenv("PATH")}
	launcher := []string{rig.Binary(), "--browser", "--listen", rig.FreeAddress(d.t)}
	return rig.StartCommand(d.t, exec.Command("env", slices.Concat(environment, variables, launcher, args)...))
}

func (d standInDesktop) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.home, name))
	return string(text)
}

const desktopEntry = ".local/share/applications/lamplight.desktop"

func TestOnlyAnOrdinaryStartRegistersLinks(t *testing.T) {
	desktop := newStandInDesktop(t)
	for _, launcher := range []*rig.Process{
		desktop.start(nil, "--no-open"),
		desktop.start(nil, "--data", t.TempDir()),
		desktop.start([]string{"LAMPLIGHT_DATA=" + t.TempDir()}),
	} {
		launcher.Line(0)
		launcher.Stop()
	}
	if entry := desktop.read(desktopEntry); entry != "" {
		t.Fatalf("registered %s", entry)
	}
	desktop.start(nil)
	rig.Eventually(t, "the link's handler", func() bool {
		return strings.Contains(desktop.read(".config/mimeapps.list"), "x-scheme-handler/lamplight=lamplight.desktop")
	})
	if entry := desktop.read(desktopEntry); !strings.Contains(entry, rig.Binary()+" -- %u\n") {
		t.Errorf("registered %s", entry)
	}
}

func TestASecondStartOpensThePageAndPassesOnItsLink(t *testing.T) {
	desktop, dir, server := newStandInDesktop(t), t.TempDir(), rig.Serve(t)
	url := desktop.start(nil, "--data", dir, "--name", "Ada", "--no-open").Line(0)
	for _, args := range [][]string{{"--no-open"}, {"--", server.Link}} {
		second := desktop.start(nil, append([]string{"--data", dir}, args...)...)
		if status := second.Wait(); status != 0 || second.Line(0) != url {
			t.Fatalf("%q: exit status %d, output %q", args, status, second.Lines())
		}
	}
	rig.Eventually(t, "the first launcher to join", func() bool {
		folder, err := home.Open(dir)
		return err == nil && len(folder.Hosts()) == 1
	})
	rig.Eventually(t, "one tab", func() bool { return desktop.read("tabs") == url+"\n" })
}

func TestALauncherDoesNotShareAServersFolder(t *testing.T) {
	dir := t.TempDir()
	rig.Start(t, "serve", "--data", dir, "--listen", rig.FreeAddress(t)).Line(0)
	launcher := rig.Start(t, "--data", dir, "--no-open", "--listen", rig.FreeAddress(t))
	if status := launcher.Wait(); status != 1 || !strings.Contains(launcher.Stderr(), home.ErrInUse.Error()) {
		t.Errorf("exit status %d: %s", status, launcher.Stderr())
	}
}

// On Windows, a quote in a link splits it into several arguments.
func TestASplitLinkSetsNoFlagAndRunsNoCommand(t *testing.T) {
	elsewhere := filepath.Join(t.TempDir(), "elsewhere")
	for _, split := range [][]string{
		{"lamplight://v1/a", "--data", elsewhere},
		{"lamplight:", "serve", "--data", elsewhere},
		{"lamplight://v1/a", "version"},
		{"lamplight://v1/a", "--allow-in-firewall"},
	} {
		launcher := rig.Start(t, append([]string{"--no-open", "--listen", rig.FreeAddress(t), "--"}, split...)...)
		if status := launcher.Wait(); status != 2 || len(launcher.Lines()) != 0 {
			t.Errorf("%q: exit status %d, output %q", split, status, launcher.Lines())
		}
	}
	if _, err := os.Stat(elsewhere); err == nil {
		t.Error("a link chose the data folder")
	}
}

func TestARestartedLauncherOpensNoSecondTab(t *testing.T) {
	desktop, dir := newStandInDesktop(t), t.TempDir()
	first := desktop.start(nil, "--data", dir)
	url := first.Line(0)
	rig.Eventually(t, "a tab", func() bool { return desktop.read("tabs") != "" })
	first.Stop()

	resume := strings.Replace(strings.TrimPrefix(url, "http://127.0.0.1:"), "/#token=", ":", 1)
	second := desktop.start([]string{"LAMPLIGHT_RESUME=" + resume}, "--data", dir)
	if again := second.Line(0); again != url {
		t.Errorf("moved from %s to %s", url, again)
	}
	// This returns only once the page is up, and so after any tab was asked for.
	desktop.start(nil, "--data", dir, "--no-open").Wait()
	second.Stop()
	if tabs := desktop.read("tabs"); tabs != url+"\n" {
		t.Errorf("opened %q", tabs)
	}
}
