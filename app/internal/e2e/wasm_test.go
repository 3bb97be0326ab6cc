//go:build unix

package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestWasmInChromiumPlaysWithANativeGame(t *testing.T) {
	t.Parallel()
	rig.Need(t, "chromium", "go")
	source, built := rig.Source(t, "app/internal/e2e/testdata/tally"), t.TempDir()
	goTool := func(env []string, args ...string) string {
		command := exec.Command("go", args...)
		command.Dir, command.Env = source, append(os.Environ(), env...)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, output)
		}
		return strings.TrimSpace(string(output))
	}
	goTool([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-o", filepath.Join(built, "tally.wasm"))
	goTool(nil, "build", "-o", filepath.Join(built, "tally"))

	said, next := make(chan string, 1000), make(chan string, 1)
	routes := http.NewServeMux()
	routes.Handle("/{$}", http.FileServer(http.Dir(source)))
	routes.Handle("/tally.wasm", http.FileServer(http.Dir(built)))
	routes.Handle("/wasm_exec.js", http.FileServer(http.Dir(filepath.Join(goTool(nil, "env", "GOROOT"), "lib", "wasm"))))
	routes.HandleFunc("POST /said", func(_ http.ResponseWriter, r *http.Request) {
		line, _ := io.ReadAll(r.Body)
		said <- string(line)
	})
	routes.HandleFunc("/next", func(w http.ResponseWriter, _ *http.Request) {
		select {
		case page := <-next:
			_, _ = io.WriteString(w, page)
		case <-t.Context().Done():
		}
	})
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	pageSays := func() string {
		t.Helper()
		select {
		case line := <-said:
			return line
		case <-time.After(2 * rig.Patience): // the browser has to start, and to compile the game
			t.Fatal("the page said nothing")
			return ""
		}
	}

	server := rig.Serve(t)
	native := rig.StartCommand(t, exec.Command(filepath.Join(built, "tally"), "lead", server.Link))
	native.Line(0)
	// By a name, the page is another site's, and so has to show the host's key.
	openInChromium(t, strings.Replace(site.URL, "127.0.0.1", "game.test", 1)+"/?role=follow&host="+url.QueryEscape(server.Link))
	player := pageSays()
	if !strings.HasSuffix(player, "over TCP: true") {
		t.Fatalf("the page said %q", player)
	}
	if sum := pageSays(); !strings.Contains(sum, "checksum") || sum != native.Line(1) {
		t.Fatalf("the page said %q, and the native game %q", sum, native.Lines())
	}

	// Loaded again with no link, the page is the same player at the same host.
	next <- "/?role=return&host="
	if again := pageSays(); again != player {
		t.Errorf("the page said %q, and before that %q", again, player)
	}
}

// openInChromium knows one name, game.test, which is this PC.
func openInChromium(t *testing.T, page string) {
	t.Helper()
	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // a dying browser may still write there, which would fail t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--user-data-dir=" + profile,
		"--host-resolver-rules=MAP game.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	browser := exec.Command("chromium", append(args, page)...)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) // with its children
		_ = browser.Wait()
	})
}
