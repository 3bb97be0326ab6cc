//go:build unix

package update

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"aead.dev/minisign"

	"github.com/lamplight-coop/lamplight/app/internal/update/feed"
	"github.com/lamplight-coop/lamplight/app/internal/update/seal"
)

// These scripts stand in for the program; the e2e package updates the real one.
const (
	working = "#!/bin/sh\necho lamplight://ready\nexit\n"
	broken  = "#!/bin/sh\nexit 1\n"
)

// publisher holds one release key.
type publisher struct {
	t      *testing.T
	public minisign.PublicKey
	secret minisign.PrivateKey
}

func newPublisher(t *testing.T) publisher {
	public, secret, err := minisign.GenerateKey(nil)
	must(t, err)
	return publisher{t, public, secret}
}

func (p publisher) sign(program, version, platform string) []byte {
	file, err := seal.Sign([]byte(program), seal.Label{Version: version, Platform: platform}, p.secret)
	must(p.t, err)
	return file
}

// pc returns the updater of a PC that runs one of the publisher's builds.
func (p publisher) pc(version, platform string) *Updater {
	path := filepath.Join(p.t.TempDir(), "lamplight")
	must(p.t, os.WriteFile(path, p.sign(working, version, platform), 0o755))
	running := release{Label: seal.Label{Version: version, Platform: platform}, key: p.public, page: "https://example.org/get"}
	return newUpdater(Config{Dir: p.t.TempDir(), Listen: "127.0.0.1:0"}, running, program(path))
}

// feed serves every version's folder, and returns the address of the last.
func (p publisher) feed(versions ...string) string {
	dir := p.t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	p.t.Cleanup(server.Close)
	for _, version := range versions {
		manifest := feed.Manifest{Format: feed.Format, Version: version, Builds: map[string]string{}, Archive: server.URL + "/{version}"}
		for _, platform := range []string{"linux-server", "linux-desktop"} {
			manifest.Builds[platform] = platform
			must(p.t, write(filepath.Join(dir, version, platform), p.sign(working, version, platform)))
		}
		text, _ := json.Marshal(manifest)
		must(p.t, write(filepath.Join(dir, version, feed.ManifestName), text))
	}
	return server.URL + "/" + versions[len(versions)-1]
}

// hostAt serves routes on a TCP port, and returns the UDP address that goes with it.
func hostAt(t *testing.T, routes http.Handler) netip.AddrPort {
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	tcp := netip.MustParseAddrPort(server.Listener.Addr().String())
	return netip.AddrPortFrom(tcp.Addr(), tcp.Port()-1)
}

func handingOut(file []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(file) }
}

func follow(t *testing.T, host *Updater, address string) {
	host.release.feed = address
	ctx, cancel := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() { host.FollowFeed(ctx) })
	t.Cleanup(func() { cancel(); following.Wait() })
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectProblem(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Fatalf("got %v, want an error with %q", err, phrase)
		}
	}
}

func expectReady(t *testing.T, u *Updater, version string) {
	t.Helper()
	if status := u.Status(); status.Phase != PhaseReady || status.Build != version {
		t.Fatalf("status is %+v, want %s ready", status, version)
	}
}

func expectInstalled(t *testing.T, u *Updater, version string) {
	t.Helper()
	file, err := os.ReadFile(string(u.program))
	must(t, err)
	must(t, u.verify(file, seal.Label{Version: version, Platform: u.release.Platform}))
}
