package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

type foundHost struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Build   string `json:"build"`
}

func discoverOn(t *testing.T, machine *rig.Machine, flags ...string) []foundHost {
	t.Helper()
	var hosts []foundHost
	for _, line := range machine.Run(rig.Binary(), append([]string{"discover", "--json", "--timeout", "2s"}, flags...)...) {
		var host foundHost
		if err := json.Unmarshal([]byte(line), &host); err != nil {
			t.Fatalf("discover printed %q: %v", line, err)
		}
		hosts = append(hosts, host)
	}
	return hosts
}

func awaitHosts(t *testing.T, machine *rig.Machine, want []foundHost, flags ...string) {
	t.Helper()
	rig.Eventually(t, "discover to list exactly the hosts", func() bool {
		return slices.Equal(discoverOn(t, machine, flags...), want)
	})
}

func TestDiscoverFindsHostsAcrossABridge(t *testing.T) {
	t.Parallel()
	network := rig.NewNetwork(t)
	first, second, guest := network.Machine(), rig.NewMachine(t), network.Machine()
	// Equal names must not collapse, and the second host's network comes up after it.
	const name = `Åsa.灯\ "1"`
	leaving := first.Start(rig.Binary(), "serve", "--name", name)
	leaving.Line(0)
	second.Start(rig.Binary(), "serve", "--name", name, "--listen", ":40000").Line(0)
	network.Plug(second)

	stays := foundHost{Name: name, Address: second.IP + ":40000", Build: version(t)}
	leaves := foundHost{Name: name, Address: first.IP + ":31620", Build: stays.Build}
	rig.Eventually(t, "both hosts", func() bool {
		hosts := discoverOn(t, guest)
		return len(hosts) == 2 && slices.Contains(hosts, stays) && slices.Contains(hosts, leaves)
	})
	leaving.Kill()
	awaitHosts(t, guest, []foundHost{stays})
}

func TestLoopbackListenKeepsEverySocketOnLoopback(t *testing.T) {
	t.Parallel()
	rig.Need(t, "ss")
	machine := rig.NewNetwork(t).Machine()
	machine.Start(rig.Binary(), "serve", "--name", "Ada", "--listen", "127.0.0.1:40000").Line(0)
	machine.Start(rig.Binary(), "--no-open", "--name", "Bo", "--listen", "127.0.0.1:40002").Line(0)
	machine.Start(rig.Binary(), "console", "--name", "Cy", "--listen", "127.0.0.1:40004", "127.0.0.1:40000")
	machine.Start(rig.Binary(), "discover", "--timeout", "1h", "--listen", "127.0.0.1:40006")
	awaitHosts(t, machine, []foundHost{{"Ada", "127.0.0.1:40000", version(t)}}, "--listen", "127.0.0.1:40008")

	sockets := machine.Run("ss", "--no-header", "--numeric", "--all", "--udp", "--tcp")
	const programs, localColumn = 4, 4
	if len(sockets) < programs {
		t.Errorf("too few sockets: %q", sockets)
	}
	for _, socket := range sockets {
		if !strings.HasPrefix(strings.Fields(socket)[localColumn], "127.0.0.1:") {
			t.Errorf("not on loopback: %s", socket)
		}
	}
}

func TestAvahiSeesAHost(t *testing.T) {
	t.Parallel()
	rig.Need(t, "dbus-daemon", "avahi-daemon", "avahi-browse")
	network := rig.NewNetwork(t)
	host, guest := network.Machine(), network.Machine()
	host.Start(rig.Binary(), "serve", "--name", "Ada").Line(0)
	startAvahi(t, guest)

	rig.Eventually(t, "avahi-browse to resolve the host", func() bool {
		return slices.ContainsFunc(guest.Run("avahi-browse", "--resolve", "--terminate", "--parsable", "_lamplight._udp"), func(line string) bool {
			return strings.Contains(line, ";"+host.IP+";31620;") && strings.Contains(line, `"name=Ada"`)
		})
	})
}

// startAvahi runs Avahi on a system bus of its own, in the machine's private /run.
func startAvahi(t *testing.T, machine *rig.Machine) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "avahi.conf")
	if err := os.WriteFile(config, []byte("[wide-area]\nenable-wide-area=no\n[publish]\ndisable-publishing=yes\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	machine.Run("mkdir", "/run/dbus")
	machine.Start("dbus-daemon", "--system", "--nofork", "--nopidfile", "--nosyslog", "--print-address").Line(0)
	avahi := machine.Start("avahi-daemon", "--file", config, "--no-drop-root", "--no-chroot", "--no-rlimits")
	rig.Eventually(t, "Avahi to start", func() bool { return strings.Contains(avahi.Stderr(), "Server startup complete") })
}
