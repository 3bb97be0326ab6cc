package hostport

import (
	"fmt"
	"net"
	"net/netip"
	"testing"

	"github.com/lamplight-coop/lamplight/proto/netif"
)

func TestLinkAddressesPutVPNsFirst(t *testing.T) {
	var networks []netif.Network
	for _, adapter := range [][2]string{
		{"vEthernet (WSL)", "172.20.0.1/20"},
		{"Wi-Fi", "192.168.1.5/24"},
		{"Wi-Fi", "2001:db8::5/64"},
		{"Wi-Fi", "fe80::5/64"},
		{"Ethernet", "169.254.3.3/16"},
		{"Tailscale", "fd7a::1/128"},
		{"Tailscale", "100.64.0.7/32"},
		{"Radmin VPN", "26.1.2.3/8"},
	} {
		networks = append(networks, netif.Network{Interface: net.Interface{Name: adapter[0]}, Prefix: netip.MustParsePrefix(adapter[1])})
	}
	for listen, want := range map[string]string{
		"0.0.0.0:9": "[100.64.0.7:9 26.1.2.3:9 192.168.1.5:9 172.20.0.1:9]",
		"[::]:9":    "[100.64.0.7:9 26.1.2.3:9 192.168.1.5:9 [fd7a::1]:9 172.20.0.1:9]",
	} {
		if got := fmt.Sprint(Best(networks, netip.MustParseAddrPort(listen))); got != want {
			t.Errorf("listening on %s: got %s, want %s", listen, got, want)
		}
	}
}

func TestLinkFallsBackToLoopback(t *testing.T) {
	if got := fmt.Sprint(Best(nil, netip.MustParseAddrPort("0.0.0.0:9"))); got != "[127.0.0.1:9]" {
		t.Errorf("got %s", got)
	}
}

func TestLinkTakesPublicAndLinkLocalAddressesOnlyForWantOfOthers(t *testing.T) {
	listen := netip.MustParseAddrPort("[::]:9")
	for want, c := range map[string]struct {
		adapters [][2]string
		stranded bool
	}{
		"[[2001:db8::5]:9 172.17.0.1:9]": {adapters: [][2]string{{"docker0", "172.17.0.1/16"}, {"eth0", "fe80::5/64"}, {"eth0", "2001:db8::5/64"}}},
		"[[fd00::5]:9]":                  {adapters: [][2]string{{"eth0", "2001:db8::5/64"}, {"eth0", "fd00::5/64"}}},
		"[169.254.3.3:9 [fe80::5]:9]":    {[][2]string{{"eth0", "fe80::5/64"}, {"eth0", "169.254.3.3/16"}}, true},
		"[172.17.0.1:9]":                 {[][2]string{{"docker0", "172.17.0.1/16"}}, true},
		"[192.168.1.5:9]":                {adapters: [][2]string{{"vEthernet (External)", "192.168.1.5/24"}}},
		"[127.0.0.1:9]":                  {nil, true},
	} {
		var networks []netif.Network
		for _, adapter := range c.adapters {
			networks = append(networks, netif.Network{Interface: net.Interface{Name: adapter[0]}, Prefix: netip.MustParsePrefix(adapter[1])})
		}
		if got := Best(networks, listen); fmt.Sprint(got) != want || Stranded(networks, listen) != c.stranded {
			t.Errorf("got %s, want %s and stranded %t", got, want, c.stranded)
		}
	}
}
