package e2e

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/invite"
)

// A layout wires up a host and a guest, and returns the host's address as the guest reaches it.
type layout func(t testing.TB) (host, guest *rig.Machine, ip string)

func layouts() map[string]layout {
	return map[string]layout{"bridge": overBridge, "no-mdns": overBridgeWithoutMDNS, "wireguard": overWireGuard, "tailscale": overTailscale}
}

// overBridge gives each machine a home network of its own as the default route.
func overBridge(t testing.TB) (host, guest *rig.Machine, ip string) {
	vpn := rig.NewNetwork(t)
	host, guest = atHome(t), atHome(t)
	vpn.Plug(host)
	vpn.Plug(guest)
	return host, guest, host.IP
}

func atHome(t testing.TB) *rig.Machine {
	machine := rig.NewNamedNetwork(t, "eth0", "192.168.1").Machine()
	machine.Run("ip", "route", "add", "default", "via", "192.168.1.254")
	return machine
}

func overBridgeWithoutMDNS(t testing.TB) (host, guest *rig.Machine, ip string) {
	host, guest, ip = overBridge(t)
	host.Block("udp dport 5353")
	guest.Block("udp dport 5353")
	return host, guest, ip
}

// apart puts two machines on an "internet" that carries nothing but WireGuard.
func apart(t testing.TB) (host, guest *rig.Machine) {
	internet := rig.NewNamedNetwork(t, "eth1", "10.200.0")
	host, guest = internet.Machine(), internet.Machine()
	for _, machine := range []*rig.Machine{host, guest} {
		machine.Block("iifname eth1 th dport != 51820")
	}
	return host, guest
}

// overWireGuard puts the host at the last address that a sweep reaches.
func overWireGuard(t testing.TB) (host, guest *rig.Machine, ip string) {
	host, guest = apart(t)
	rig.Tunnel("wg0", host, "10.8.0.254/24", guest, "10.8.0.2/24")
	return host, guest, "10.8.0.254"
}

// overTailscale has no subnet to sweep: only the status leads to the host.
func overTailscale(t testing.TB) (host, guest *rig.Machine, ip string) {
	status, err := os.ReadFile("../../../proto/netif/tailscale/testdata/status.json")
	if err != nil {
		t.Fatal(err)
	}
	host, guest = apart(t)
	rig.Tunnel("tailscale0", host, "100.101.7.1/32", guest, "100.90.0.2/32")
	guest.StandInTailscale(status)
	return host, guest, "100.101.7.1"
}

func awaitHostAt(t *testing.T, guest *rig.Machine, address string, flags ...string) {
	t.Helper()
	rig.Eventually(t, "one host, at "+address, func() bool {
		hosts := discoverOn(t, guest, append([]string{"--timeout", "3s"}, flags...)...)
		return slices.EqualFunc(hosts, []string{address}, func(host foundHost, want string) bool { return host.Address == want })
	})
}

func TestFindOnEveryKindOfVPN(t *testing.T) {
	t.Parallel()
	for name, lay := range layouts() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host, guest, ip := lay(t)
			first := host.Start(rig.Binary(), "serve")
			first.Line(0)
			awaitHostAt(t, guest, ip+":31620")

			// The port is taken, by a host that the guest cannot reach.
			first.Kill()
			host.Start(rig.Binary(), "serve", "--listen", "127.0.0.1:31620").Line(0)
			link := host.Start(rig.Binary(), "serve").Line(0)
			awaitHostAt(t, guest, ip+":31622")
			joinFrom(t, guest, link)
		})
	}
}

func joinFrom(t *testing.T, machine *rig.Machine, link string, flags ...string) {
	t.Helper()
	console := machine.Start(rig.Binary(), append([]string{"console", "--name", "Bo", "--game", "bloodborne", link}, flags...)...)
	(&rig.Console{Process: console, Name: "Bo"}).Await("connected")
	console.Stop()
}

func TestFindAHostThatListensOnOneAddress(t *testing.T) {
	t.Parallel()
	host, guest, ip := overBridgeWithoutMDNS(t)
	host.Start(rig.Binary(), "serve", "--listen", ip+":31620").Line(0)
	awaitHostAt(t, guest, ip+":31620")
}

func TestFindAHostJoinedBefore(t *testing.T) {
	t.Parallel()
	host, guest, ip := overBridgeWithoutMDNS(t)
	link, data := host.Start(rig.Binary(), "serve", "--listen", ":40000").Line(0), t.TempDir()
	if hosts := discoverOn(t, guest, "--data", data); len(hosts) != 0 {
		t.Fatalf("nothing leads to %v yet", hosts)
	}
	joinFrom(t, guest, link, "--data", data)
	awaitHostAt(t, guest, ip+":40000", "--data", data)
}

func TestFindOneLinkWorksFromEveryNetwork(t *testing.T) {
	t.Parallel()
	host, byTunnel, _ := overWireGuard(t)
	guests := []*rig.Machine{byTunnel}
	for name, subnet := range map[string]string{"eth0": "192.168.1", "virbr0": "192.168.122", "zt0": "10.147.17"} {
		network := rig.NewNamedNetwork(t, name, subnet)
		network.Plug(host)
		guests = append(guests, network.Machine())
	}
	link := host.Start(rig.Binary(), "serve").Line(0)
	for _, guest := range guests {
		joinFrom(t, guest, " <"+link+">. ")
	}
}

func TestFindAHostWhosePortsAreForbidden(t *testing.T) {
	t.Parallel()
	rig.Need(t, "setpriv")
	host, guest, _ := overBridge(t)
	host.Run("sh", "-c", "echo 32000 >/proc/sys/net/ipv4/ip_unprivileged_port_start")
	link := host.Start("setpriv", "--bounding-set=-net_bind_service", rig.Binary(), "serve").Line(0)
	parsed, err := invite.Parse(link)
	if err != nil || parsed.Addrs[0].Port() < 32000 {
		t.Fatalf("the link leads to %v: %v", parsed.Addrs, err)
	}
	// The rule forbids mDNS's port too, so the link must come first.
	data := t.TempDir()
	joinFrom(t, guest, link, "--data", data)
	awaitHostAt(t, guest, parsed.Addrs[0].String(), "--data", data)
}

func TestFindAHostWithEveryUsualPortTaken(t *testing.T) {
	t.Parallel()
	host, guest, _ := overBridge(t)
	for _, port := range beacon.Ports() {
		host.Start(rig.Binary(), "serve", "--listen", fmt.Sprint("127.0.0.1:", port)).Line(0)
	}
	parsed, err := invite.Parse(host.Start(rig.Binary(), "serve").Line(0))
	if err != nil {
		t.Fatal(err)
	}
	awaitHostAt(t, guest, parsed.Addrs[0].String())
}
