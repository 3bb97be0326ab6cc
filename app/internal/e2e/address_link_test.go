package e2e

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/page"
	"github.com/lamplight-coop/lamplight/proto/invite"
)

// leadsTo reports whether a link has an address that starts so.
func leadsTo(link, start string) bool {
	parsed, _ := invite.Parse(link)
	return slices.ContainsFunc(parsed.Addrs, func(addr netip.AddrPort) bool { return strings.HasPrefix(addr.String(), start) })
}

func awaitLinkTo(t testing.TB, server *rig.Process, start string) string {
	t.Helper()
	for line := 0; ; line++ {
		if link := server.Line(line); leadsTo(link, start) {
			return link
		}
	}
}

func TestServeBeforeTheVPNWarnsAndPrintsTheLinkAgain(t *testing.T) {
	t.Parallel()
	network, host := rig.NewNetwork(t), rig.NewMachine(t)
	guest, server := network.Machine(), host.Start(rig.PlainBinary(), "serve")
	early := server.Line(0)
	rig.Eventually(t, "a warning", func() bool { return strings.Contains(server.Stderr(), "no network address") })
	expectCause(t, guest, "loopback-link", "this PC's own", early)

	network.Plug(host)
	joinFrom(t, guest, awaitLinkTo(t, server, host.IP+":"))
	joinFrom(t, guest, early)
}

func TestServeWarnsOfAdaptersThatLeadNowhere(t *testing.T) {
	t.Parallel()
	host := rig.NewMachine(t)
	rig.NewNamedNetwork(t, "docker0", "172.17.0").Plug(host)
	host.IPCommands("link add vpn0 up type veth peer name unplugged", "address add 10.77.0.1/24 dev vpn0")
	server := host.Start(rig.PlainBinary(), "serve")
	rig.Eventually(t, "a warning", func() bool { return strings.Contains(server.Stderr(), "no network address") })
}

func TestAGameThatJoinedByAnEarlyLinkSearchesForItsHostAgain(t *testing.T) {
	t.Parallel()
	network, host := rig.NewNetwork(t), rig.NewMachine(t)
	early := host.Start(rig.PlainBinary(), "serve").Line(0)
	network.Plug(host)
	guest := network.Machine()
	guest.Block("meta l4proto tcp")
	game := &rig.Console{Process: guest.Start(rig.PlainBinary(), "console", "--name", "Bo", "--game", "bloodborne", early), Name: "Bo"}
	game.Await("connected")
	guest.Firewall()
	moveHost(host, guest)
	game.OK("create")
}

func TestALauncherThatHostsBeforeTheVPNSaysSo(t *testing.T) {
	t.Parallel()
	ann := &pc{t: t, name: "Ann", dir: t.TempDir(), machine: rig.NewMachine(t), program: rig.PlainBinary()}
	ann.switchOn()
	ann.host()
	ann.await("a warning", func(s page.State) bool { return s.Hosting.NoNetwork })
	rig.NewNetwork(t).Plug(ann.machine)
	ann.await("a link that works", func(s page.State) bool { return !s.Hosting.NoNetwork && leadsTo(s.Connection.Link, ann.machine.IP+":") })
}

func TestAHostIsListedAndJoinedOnAnyNetwork(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		ipv6     []string
		firewall bool
		start    string // of the host's address
	}{
		"firewall":      {nil, true, "10.77.0.1:31620"},
		"private-ipv6":  {[]string{"fd77::1", "fd77::2"}, false, "[fd77::1]:31620"},
		"public-ipv6":   {[]string{"2001:db8::1", "2001:db8::2"}, true, "[2001:db8::1]:31620"},
		"link-local-ip": {[]string{"", ""}, false, "[fe80:"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network := rig.NewNetwork(t)
			host, guest := network.Machine(), network.Machine()
			if c.ipv6 != nil {
				onlyIPv6([]*rig.Machine{host, guest}, c.ipv6...)
			}
			if c.firewall {
				guest.Firewall()
			}
			link := awaitLinkTo(t, host.Start(rig.PlainBinary(), "serve"), c.start)
			rig.Eventually(t, "the host to be listed", func() bool {
				hosts := discoverOn(t, guest)
				return len(hosts) == 1 && strings.HasPrefix(hosts[0].Address, c.start)
			})
			joinFrom(t, guest, link)
			expectCause(t, guest, "ok", "Let in: yes", link)
		})
	}
}

func TestDoctorNamesTroubleWithAddresses(t *testing.T) {
	rig.Need(t, "nft")
	t.Parallel()
	for cause, c := range map[string]struct {
		says    string
		trouble func(t *testing.T, host, guest *rig.Machine) (address string) // "" for the link
	}{
		"address-changed": {movedHost, func(_ *testing.T, host, guest *rig.Machine) string {
			guest.Firewall()
			blockIPv6(host)
			moveHost(host, guest)
			return ""
		}},
		"no-route": {"only IPv4", func(_ *testing.T, host, guest *rig.Machine) string {
			blockIPv6(host)
			onlyIPv6([]*rig.Machine{guest}, "fd77::2")
			return ""
		}},
		"no-vpn": {"Switch on", func(_ *testing.T, _, guest *rig.Machine) string {
			// The adapter keeps its address, as when the VPN's program has lost its server.
			guest.IPCommands("link del vpn0", "link add vpn0 up type veth peer name unplugged", "address add 10.77.0.2/24 dev vpn0")
			return ""
		}},
		"own-firewall": {"outgoing UDP to port 31620", func(_ *testing.T, _, guest *rig.Machine) string {
			guest.Run("nft", "table inet out { chain output { type filter hook output priority 0; oifname vpn0 drop; }; }")
			return ""
		}},
		"answers-elsewhere": {"answers at 10.77.0.1:31620", func(t *testing.T, host, guest *rig.Machine) string {
			guest.Firewall()
			awaitHostAt(t, guest, "10.77.0.1:31620")
			host.IPCommands("address add 10.77.0.99/24 dev vpn0")
			// So does a host of an earlier build, or one on a system that does not say where it was called.
			host.Run("nft", "table ip out { chain output { type filter hook postrouting priority 0; udp sport 31620 ip saddr set 10.77.0.1; }; }")
			return "10.77.0.99"
		}},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			network := rig.NewNetwork(t)
			host, guest := network.Machine(), network.Machine()
			target := host.Start(rig.PlainBinary(), "serve", "--open").Line(0)
			if address := c.trouble(t, host, guest); address != "" {
				target = address
			}
			expectCause(t, guest, cause, c.says, target)
		})
	}
}
