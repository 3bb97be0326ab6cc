package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/proto/invite"
)

// mustFail checks that a program exits with status, names the cause, and prints no result.
func mustFail(t *testing.T, process *rig.Process, status int, cause string) {
	t.Helper()
	if got := process.Wait(); got != status || !strings.Contains(process.Stderr(), cause) || len(process.Lines()) != 0 {
		t.Errorf("want status %d and %q; got %d, %q and output %q", status, cause, got, process.Stderr(), process.Lines())
	}
}

func version(t *testing.T) string {
	t.Helper()
	return rig.Start(t, "version").Line(0)
}

func TestVersion(t *testing.T) {
	if name := version(t); !regexp.MustCompile(`^(dev|[0-9a-f]{12}|\d+\.\d+\.\d+)$`).MatchString(name) {
		t.Errorf("the build is %q", name)
	}
}

func TestMistakesInTheCommandLineAreNamed(t *testing.T) {
	for line, cause := range map[string]string{
		"srve":                    `"srve" is neither a command nor an invite link`,
		"serve --opne":            `unknown flag "--opne"`,
		"serve extra":             `unexpected argument "extra"`,
		"serve --data":            "--data needs a value",
		"serve --listen 31620":    "not an address and a port",
		"serve --name=":           "--name",
		"discover --timeout soon": "such as 3s",
		"console --name Ada":      "HOST is missing",
	} {
		mustFail(t, rig.Start(t, strings.Fields(line)...), 2, cause)
	}
}

func TestServeKeepsItsLinkAcrossCleanStops(t *testing.T) {
	dir, address := filepath.Join(t.TempDir(), "not", "yet", "灯"), rig.FreeAddress(t)
	var links []string
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		command := exec.Command(rig.Binary(), "serve", "--data", dir, "--listen", address)
		command.Dir = t.TempDir() // The program needs no file beside it.
		server := rig.StartCommand(t, command)
		link, err := invite.Parse(server.Line(0))
		if err != nil || fmt.Sprint(link.Addrs) != "["+address+"]" {
			t.Fatalf("the link leads to %v: %v", link.Addrs, err)
		}
		server.Signal(stop)
		if status := server.Wait(); status != 0 {
			t.Errorf("%v: exit status %d", stop, status)
		}
		links = append(links, server.Lines()...)
	}
	if len(links) != 2 || links[0] != links[1] {
		t.Errorf("two runs printed %q", links)
	}
}

func TestDataFolderInUseIsRefused(t *testing.T) {
	server := rig.Serve(t)
	for _, second := range []string{"serve", "--no-open"} {
		mustFail(t, rig.Start(t, second, "--data", server.Dir, "--listen", rig.FreeAddress(t)), 1, "using this data folder")
	}
	server.Restart() // kill -9 leaves no lock behind.
}

func TestServeLeavesAPortThatIsTaken(t *testing.T) {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	taken := socket.LocalAddr().String()
	server := rig.Start(t, "serve", "--listen", taken)
	link, err := invite.Parse(server.Line(0))
	if err != nil || len(link.Addrs) != 1 || link.Addrs[0].String() == taken || !link.Addrs[0].Addr().IsLoopback() {
		t.Errorf("with %s taken, the link leads to %v: %v", taken, link.Addrs, err)
	}
	if server.Stop(); !strings.Contains(server.Stderr(), taken) {
		t.Errorf("the log does not name %s", taken)
	}
}

func TestLauncherPrintsOnlyItsURL(t *testing.T) {
	launcher := rig.Start(t, "--no-open", "--listen", rig.FreeAddress(t))
	url := launcher.Line(0)
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if kind := response.Header.Get("Content-Type"); response.StatusCode != http.StatusOK || !strings.HasPrefix(kind, "text/html") {
		t.Errorf("the page is %s, %s", response.Status, kind)
	}
	if status := launcher.Stop(); status != 0 || !slices.Equal(launcher.Lines(), []string{url}) {
		t.Errorf("exit status %d, output %q", status, launcher.Lines())
	}
}
