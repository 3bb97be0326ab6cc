package discovery

import (
	"fmt"
	"net"
	"net/netip"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func busyPC(listen string) surroundings {
	network := func(name, prefix string, flags net.Flags) netif.Network {
		return netif.Network{Interface: net.Interface{Index: 1, Name: name, Flags: flags}, Prefix: netip.MustParsePrefix(prefix)}
	}
	around := surroundings{
		listen:  netip.MustParseAddr(listen),
		tailnet: tailscale.Status{Peers: []tailscale.Peer{{Addrs: []netip.Addr{netip.MustParseAddr("100.64.0.9")}, Online: true}}},
		known:   []home.Host{{Addrs: []netip.AddrPort{netip.MustParseAddrPort("192.0.2.7:4000")}}},
	}
	if around.listen.IsUnspecified() {
		around.networks = []netif.Network{
			network("eth0", "192.168.1.5/24", net.FlagBroadcast), network("wg0", "10.8.0.2/24", 0), network("wg1", "10.9.0.2/16", 0),
		}
	}
	return around
}

func TestProbesArePacedAndKeepToTheirNetworks(t *testing.T) {
	var due schedule
	due.see(busyPC("0.0.0.0"))
	due.round([]netip.AddrPort{netip.MustParseAddrPort("192.168.1.9:1")})
	probed := map[string]int{}
	for !due.idle() {
		step := due.next()
		if len(step) > paceBurst {
			t.Fatalf("%d probes at once", len(step))
		}
		for _, to := range step {
			subnet, _ := to.address.Addr().Prefix(24)
			probed[subnet.String()]++
		}
	}
	if got := fmt.Sprint(probed); got != "map[10.8.0.0/24:1012 100.64.0.0/24:4 192.0.2.0/24:5 192.168.1.0/24:5]" {
		t.Errorf("probed %s", got)
	}
	if due.see(busyPC("0.0.0.0")); !due.idle() {
		t.Error("nothing changed, yet the sweep began again")
	}
}

func TestLoopbackSearchProbesNoOtherPC(t *testing.T) {
	around := busyPC("127.0.0.1")
	if probed := append(around.sweep(true), around.broadcasts()...); len(probed) != 0 {
		t.Errorf("probed %v", probed)
	}
}

func TestEveryoneIsAskedWhenNetworksCannotBeListed(t *testing.T) {
	for _, networks := range [][]netif.Network{nil, {{Prefix: netip.MustParsePrefix("10.0.0.2/32")}}} {
		got := surroundings{listen: netip.IPv4Unspecified(), networks: networks}.broadcasts()
		if len(got) == 0 || got[0].String() != "255.255.255.255:31620" {
			t.Errorf("broadcast to %v", got)
		}
	}
}

func TestManyHostsAnswerOneBroadcast(t *testing.T) {
	hosts := newTable()
	hosts.probed(beacon.Nonce{1}, probe{sent: at(0), broadcast: true})
	for key := range byte(3) {
		hosts.answered(reply{nonce: beacon.Nonce{1}, info: beacon.Info{Key: link.Key{key}}, at: at(0)})
	}
	if list := hosts.list(); len(list) != 3 {
		t.Errorf("listed %+v", list)
	}
}

func TestWakingForgetsTheListAndSweepsAgain(t *testing.T) {
	s := searcher{hosts: newTable(), around: busyPC("127.0.0.1"), ticked: at(0), changed: make(chan struct{}, 1)}
	s.around.known[0].Addrs[0] = netip.MustParseAddrPort("127.0.0.1:4000")
	s.round(at(1))
	for !s.due.idle() {
		s.due.next()
	}
	exchange(s.hosts, 600, 1, "127.0.0.1:1") // A stopped clock makes the reply look fresh.
	s.round(at(600))
	if len(s.hosts.list()) != 0 || len(s.due.sweeping) != 5 || len(s.changed) != 1 {
		t.Errorf("listed %v, sweeping %v", s.hosts.list(), s.due.sweeping)
	}
}

func TestASweepTakesOnlySoManyPCsThatWereHeard(t *testing.T) {
	around := surroundings{listen: netip.IPv4Unspecified()}
	for n := range maxHeard + 1 {
		around.heard = append(around.heard, netip.AddrFrom4([4]byte{10, 0, 0, byte(n)}))
		if got := len(around.sweep(false)); got != min(n+1, maxHeard) {
			t.Fatalf("%d of %d are probed", got, n+1)
		}
	}
}
