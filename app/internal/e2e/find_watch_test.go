package e2e

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

const watchVariable = "LAMPLIGHT_TEST_WATCH"

// TestFindWatcher is the program that [watchOn] runs: it prints each list of hosts.
func TestFindWatcher(t *testing.T) {
	if os.Getenv(watchVariable) == "" {
		t.Skip("run by other tests, inside a namespace")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	for hosts := range discovery.Watch(ctx, discovery.Options{}) {
		var addresses []string
		for _, host := range hosts {
			addresses = append(addresses, host.Address.String())
		}
		fmt.Println(strings.Join(addresses, " "))
	}
}

// watcher follows one long search, as a launcher's list does.
type watcher struct {
	*rig.Process
	t    testing.TB
	read int
}

func watchOn(t testing.TB, machine *rig.Machine) *watcher {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return &watcher{t: t, Process: machine.Start("env", watchVariable+"=1", self, "-test.run=^TestFindWatcher$")}
}

// await waits for a list of just that address, or an empty one for "".
func (w *watcher) await(address string) {
	w.t.Helper()
	for deadline := time.Now().Add(rig.Patience); time.Now().Before(deadline); {
		list := w.Line(w.read)
		if w.read++; list == address {
			return
		}
		if strings.Contains(list, " ") {
			w.t.Fatalf("one host is listed twice: %s", list)
		}
	}
	w.t.Fatalf("the list never became %q", address)
}

func TestFindAHostThatLeavesAndComesBack(t *testing.T) {
	t.Parallel()
	host, guest, ip := overBridge(t)
	list, data := watchOn(t, guest), t.TempDir()
	serve := func() *rig.Process {
		server := host.Start(rig.Binary(), "serve", "--data", data)
		list.await(ip + ":31620")
		return server
	}
	serve().Stop()
	list.await("")
	serve().Kill()
	list.await("")
	serve()
}

func TestFindFollowsAVPNThatComesAndGoes(t *testing.T) {
	t.Parallel()
	host, guest := apart(t)
	host.Start(rig.Binary(), "serve").Line(0)
	list := watchOn(t, guest)
	list.await("")
	rig.Tunnel("wg0", host, "10.8.0.1/24", guest, "10.8.0.2/24")
	list.await("10.8.0.1:31620")
	guest.Run("ip", "link", "set", "wg0", "down")
	list.await("")
	guest.Run("ip", "link", "set", "wg0", "up")
	list.await("10.8.0.1:31620")
}

// BenchmarkFind reports the worst of b.N times: from starting a search to the
// host being listed, from killing the host to its leaving the list, and from
// starting a host to its being listed by a search that has never seen it.
func BenchmarkFind(b *testing.B) {
	for name, lay := range layouts() {
		b.Run(name, func(b *testing.B) {
			host, guest, ip := lay(b)
			worst := map[string]time.Duration{}
			measure := func(unit string, step func()) {
				start := time.Now()
				step()
				worst[unit] = max(worst[unit], time.Since(start))
			}
			data := b.TempDir()
			server := host.Start(rig.Binary(), "serve", "--data", data)
			server.Line(0)
			// Each host starts at another point in the cycle of sweeps.
			for offset := 50 * time.Millisecond; b.Loop(); offset += 450 * time.Millisecond {
				var list *watcher
				measure("s-listed", func() { list = watchOn(b, guest); list.await(ip + ":31620") })
				measure("s-gone", func() { server.Kill(); list.await("") })
				list.Kill()
				list = watchOn(b, guest)
				list.await("")
				time.Sleep(offset % (3 * time.Second))
				measure("s-later", func() { server = host.Start(rig.Binary(), "serve", "--data", data); list.await(ip + ":31620") })
				list.Kill()
			}
			for unit, took := range worst {
				b.ReportMetric(took.Seconds(), unit)
			}
		})
	}
}
