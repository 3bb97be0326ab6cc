package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/bridge/bridgetest"
	"github.com/lamplight-coop/lamplight/app/internal/bridge/schema"
	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/page"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// A netChange happens to a host at 10.77.0.1 or to its guest at 10.77.0.2, in mid-hunt.
type netChange struct {
	// before sets the PCs up, and meanwhile comes between the start of the hunt and the change. Either may be nil.
	before    func(host, guest *rig.Machine)
	meanwhile func(h *loneHunt)
	change    func(host, guest *rig.Machine)
	// at is where the guest then reaches the host, if that has changed.
	at string
	// dualStack lets the host answer by IPv6, so its link-local address may be found before the new one.
	dualStack bool
}

const movedHost = "10.77.0.200:31620"

func moveHost(host, _ *rig.Machine) {
	host.IPCommands("address del 10.77.0.1/24 dev vpn0", "address add 10.77.0.200/24 dev vpn0")
}

// slideHost never leaves the host without an address, so it need not look for its guests afresh.
func slideHost(host, _ *rig.Machine) {
	host.Run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/conf/vpn0/promote_secondaries")
	host.IPCommands("address add 10.77.0.200/24 dev vpn0", "address del 10.77.0.1/24 dev vpn0")
}

func moveGuest(_, guest *rig.Machine) {
	guest.IPCommands("address del 10.77.0.2/24 dev vpn0", "address add 10.77.0.201/24 dev vpn0")
}

func firewallGuest(_, guest *rig.Machine) { guest.Firewall() }
func blockUDP(_, guest *rig.Machine)      { guest.Block("meta l4proto udp") }

func blockIPv6(machine *rig.Machine) { machine.Block("meta nfproto ipv6") }

// onlyIPv6 gives each machine one of some addresses in place of its IPv4 one. "" leaves it the link-local one alone.
func onlyIPv6(machines []*rig.Machine, addresses ...string) {
	for i, machine := range machines {
		machine.IPCommands("address del " + machine.IP + "/24 dev vpn0")
		if addresses[i] != "" {
			machine.IPCommands("address add " + addresses[i] + "/64 dev vpn0 nodad")
		}
	}
}

// addAdapters gives both PCs the same Docker address and a link-local one, and a second way to the
// host that no search can find: the host's address on it is outside the guest's subnet.
func addAdapters(h *loneHunt) {
	lan := rig.NewNamedNetwork(h.t, "eth0", "192.168.1")
	for _, machine := range []*rig.Machine{h.host, h.guest} {
		rig.NewNamedNetwork(h.t, "docker0", "172.17.0").Plug(machine)
		rig.NewNamedNetwork(h.t, "eth1", "169.254.7").Plug(machine)
		lan.Plug(machine)
	}
	h.guest.IPCommands("route add 192.168.2.0/24 dev eth0")
	h.host.IPCommands("address del 192.168.1.1/24 dev eth0", "address add 192.168.2.1/24 dev eth0", "route add 192.168.1.0/24 dev eth0")
	h.host.Block("iifname eth0 ip daddr != 192.168.2.1")
	awaitLinkTo(h.t, h.server, "192.168.2.1:31620")
	h.game.OK("flag 2 on") // The answer follows the host's word of its addresses.
}

func netChanges() map[string]netChange {
	const secondWay = "192.168.2.1:31620"
	return map[string]netChange{
		"host":                  {change: moveHost, at: movedHost},
		"host-dual-stack":       {before: firewallGuest, change: slideHost, at: movedHost, dualStack: true},
		"host-firewall":         {before: firewallGuest, change: moveHost, at: movedHost},
		"host-firewall-overlap": {before: firewallGuest, change: slideHost, at: movedHost},
		"host-websocket":        {before: blockUDP, change: moveHost, at: movedHost},
		"host-ipv6-firewall": {at: "[fd77::200]:31620", dualStack: true, before: func(host, guest *rig.Machine) {
			onlyIPv6([]*rig.Machine{host, guest}, "fd77::1", "fd77::2")
			guest.Firewall()
		}, change: func(host, _ *rig.Machine) {
			host.IPCommands("address del fd77::1/64 dev vpn0", "address add fd77::200/64 dev vpn0 nodad")
		}},
		"guest-firewall":  {before: firewallGuest, change: moveGuest},
		"guest-websocket": {before: blockUDP, change: moveGuest},
		"host-adapter": {before: firewallGuest, meanwhile: addAdapters, at: secondWay, change: func(host, _ *rig.Machine) {
			host.IPCommands("link del vpn0")
		}},
		"guest-adapter": {before: firewallGuest, meanwhile: addAdapters, at: secondWay, change: func(_, guest *rig.Machine) {
			guest.IPCommands("link del vpn0")
		}},
	}
}

// loneHunt is a server, and a game with no launcher that has joined it by link.
type loneHunt struct {
	t           testing.TB
	host, guest *rig.Machine
	server      *rig.Process
	game        *rig.Console
}

func (c netChange) begin(t testing.TB) *loneHunt {
	network, dir := rig.NewNetwork(t), t.TempDir()
	h := &loneHunt{t: t, host: network.Machine(), guest: network.Machine()}
	if !c.dualStack {
		blockIPv6(h.host)
	}
	if c.before != nil {
		c.before(h.host, h.guest)
	}
	h.server = h.host.Start(rig.PlainBinary(), "serve")
	console := h.guest.Start(rig.PlainBinary(), "console", "--data", dir, "--name", "Bo", "--game", "bloodborne", h.server.Line(0))
	h.game = &rig.Console{Process: console, Name: "Bo", Dir: dir}
	h.game.Await("connected")
	if h.game.OK("create", "ready", "start", "flag 1 on"); c.meanwhile != nil {
		c.meanwhile(h)
	}
	return h
}

func awaitRemembered(t testing.TB, dir string, wanted func(address string) bool) {
	t.Helper()
	rig.Eventually(t, "the host's new address to be remembered", func() bool {
		folder, err := home.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		last, ok := folder.LastHost()
		return ok && wanted(last.Addrs[0].String())
	})
}

func TestAGameFollowsEachChangeOfTheNetwork(t *testing.T) {
	t.Parallel()
	for name, c := range netChanges() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := c.begin(t)
			c.change(h.host, h.guest)
			if h.game.OK("flag 3 on"); c.at == "" {
				return
			}
			h.game.Await("host_address")
			awaitRemembered(t, h.game.Dir, func(address string) bool {
				return address == c.at || c.dualStack && strings.HasPrefix(address, "[fe80:")
			})
		})
	}
}

func TestABridgeIsToldEvenOfAQuickChangeOfAddress(t *testing.T) {
	t.Parallel()
	network := rig.NewNetwork(t)
	host, guest := network.Machine(), network.Machine()
	game := startBridged(t, guest, &schema.Dial{Name: "Bo", DataDir: t.TempDir(), Host: host.Start(rig.PlainBinary(), "serve").Line(0)})
	game.OK(&schema.CreateTeam{}, &schema.SetReady{Ready: true}, &schema.Start{})
	bridgetest.Await[schema.WorldLoaded](game.Game)
	moveHost(host, guest)
	game.OK(addGold)
	bridgetest.Await[schema.Reconnecting](game.Game)
	game.Until("the link to be back", func() bool {
		return slices.ContainsFunc(game.Events, func(event any) bool {
			back, ok := event.(*schema.Connected)
			return ok && back.SameLink
		})
	})
}

// beginTeamHunt has three launchers with a game each. Either guest could take over, and the two are a majority.
func beginTeamHunt(t testing.TB, firewalls bool) (pcs []*pc, games []*rig.Console) {
	pcs = newPCs(t, rig.NewNetwork(t), rig.PlainBinary(), "Ann", "Bo", "Cy")
	for _, guest := range pcs[1:] {
		if firewalls { // The guests still reach each other, so that a vote could succeed.
			guest.machine.Block("iifname vpn0 ip saddr != { 10.77.0.2, 10.77.0.3 } ct state new")
			guest.machine.Block("iifname vpn0 meta pkttype != host ct state new")
		}
	}
	foundTeam(pcs[0], pcs[1:]...)
	games = startConsoles(pcs...)
	awaitStandingBy(pcs[1:]...)
	return pcs, games
}

func TestATeamStaysWithAHostWhoseAddressChanges(t *testing.T) {
	t.Parallel()
	pcs, games := beginTeamHunt(t, true)
	blockIPv6(pcs[0].machine)
	// The search reaches this address first. BenchmarkNetChange times one that it reaches late.
	pcs[0].machine.IPCommands("address del 10.77.0.1/24 dev vpn0", "address add 10.77.0.4/24 dev vpn0")
	for i, game := range games {
		if game.OK("hit 7 1"); i > 0 {
			awaitRemembered(t, game.Dir, func(address string) bool { return address == "10.77.0.4:31620" })
		}
	}
	pcs[0].do(page.Action{EndHunt: &page.EndHunt{}})
	for _, p := range pcs {
		s := p.await("the end of the hunt", func(s page.State) bool { return inLobby(s) && s.Hunt == nil })
		if s.Connection.Host != "Ann" || s.Moved != nil {
			t.Errorf("%s is with %s, and was told %+v", p.name, s.Connection.Host, s.Moved)
		}
		p.await("the search to rest", func(s page.State) bool { return len(s.Hosts) == 0 })
	}
	expectOneWorld(pcs...)
}

// BenchmarkNetChange reports the longest of b.N times from a change until a game's request has been answered.
func BenchmarkNetChange(b *testing.B) {
	measure := func(name string, begin func(b *testing.B) (change func(), games []*rig.Console)) {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				change, games := begin(b)
				start := time.Now()
				change()
				for _, game := range games {
					game.OK("flag 3 on")
				}
				times = append(times, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Max(times).Seconds(), "s-followed")
		})
	}
	for name, c := range netChanges() {
		measure(name, func(b *testing.B) (func(), []*rig.Console) {
			h := c.begin(b)
			return func() { c.change(h.host, h.guest) }, []*rig.Console{h.game}
		})
	}
	for name, firewalls := range map[string]bool{"team": false, "team-firewall": true} {
		measure(name, func(b *testing.B) (func(), []*rig.Console) {
			pcs, games := beginTeamHunt(b, firewalls)
			return func() {
				moveHost(pcs[0].machine, nil)
				for _, guest := range pcs[1:] {
					guest.do(page.Action{Say: &page.Say{Text: guest.name}})
					pcs[0].awaitTeam(guest.name+"'s word", func(team *page.Team) bool {
						return slices.ContainsFunc(team.Chat, func(line page.ChatLine) bool { return line.Text == guest.name })
					})
				}
			}, games
		})
	}
}
