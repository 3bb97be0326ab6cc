package netif

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"
)

func TestOnlyASmallTunnelIsSwept(t *testing.T) {
	mac := make(net.HardwareAddr, 6)
	for _, c := range []struct {
		iface             net.Interface
		prefix, broadcast string
		swept             int
		vpn               bool
	}{
		{net.Interface{Name: "eth0", Flags: net.FlagBroadcast}, "192.168.1.5/24", "192.168.1.255", 0, false},
		{net.Interface{Name: "Ethernet 2", HardwareAddr: mac}, "26.1.2.3/8", "26.255.255.255", 0, true},
		{net.Interface{Name: "wg0", Flags: net.FlagPointToPoint}, "10.8.0.2/24", "", 253, true},
		{net.Interface{Name: "friends"}, "10.8.0.2/29", "", 5, true}, // as WireGuard looks on Windows
		{net.Interface{Name: "wg0"}, "10.8.0.2/31", "", 1, true},
		{net.Interface{Name: "wg0"}, "10.8.0.2/23", "", 0, true},
		{net.Interface{Name: "wg0"}, "fd00::2/120", "", 0, true},
		{net.Interface{Name: "tailscale0"}, "100.64.0.2/32", "", 0, true},
		{net.Interface{Name: "wwan0", Flags: net.FlagPointToPoint}, "100.70.0.2/24", "", 0, false},
	} {
		c.iface.Index = 1
		network := Network{Interface: c.iface, Prefix: netip.MustParsePrefix(c.prefix)}
		want, _ := netip.ParseAddr(c.broadcast)
		if got, _ := network.Broadcast(); got != want || len(network.Neighbours()) != c.swept || network.IsVPN() != c.vpn {
			t.Errorf("%s %s: broadcast %v, %d swept, VPN %v", c.iface.Name, c.prefix, got, len(network.Neighbours()), network.IsVPN())
		}
	}
}

func TestListGuessesWhenTheSystemCannotList(t *testing.T) {
	broken := func() ([]net.Interface, error) { return nil, errors.ErrUnsupported }
	got := list(netip.MustParseAddr("10.8.0.2"), broken)
	if len(got) != 1 || got[0].Prefix.String() != "10.8.0.2/32" || got[0].IsVPN() {
		t.Errorf("got %v", got)
	}
	if got := list(netip.MustParseAddr("127.0.0.1"), broken); got != nil {
		t.Errorf("loopback is on %v", got)
	}
}

func TestSlept(t *testing.T) {
	now := time.Now()
	if Slept(now, now.Add(3*time.Second)) || !Slept(now, now.Add(10*time.Minute)) {
		t.Error("a late tick and a sleep are not told apart")
	}
}

func TestAroundKeepsToOneSmallPrivateSubnet(t *testing.T) {
	for _, c := range []struct {
		own, lost string
		want      int
	}{
		{"10.1.2.3/24", "10.1.2.9", 253}, {"10.1.2.3/16", "10.1.7.9", 254}, {"10.1.2.3/28", "10.1.2.9", 13},
		{"10.1.2.3/24", "10.1.3.9", 0}, {"192.0.2.3/24", "192.0.2.9", 0}, {"fd00::3/64", "fd00::9", 0},
	} {
		network := Network{Interface: net.Interface{Index: 2, Name: "eth0", Flags: net.FlagBroadcast}, Prefix: netip.MustParsePrefix(c.own)}
		if got := len(network.Around(netip.MustParseAddr(c.lost))); got != c.want {
			t.Errorf("%d addresses around %s on %s, want %d", got, c.lost, c.own, c.want)
		}
	}
}
