package netif

import (
	"net"
	"net/netip"
	"testing"
)

func TestParseListen(t *testing.T) {
	for text, want := range map[string]string{
		":31620": "0.0.0.0:31620", "localhost:0": "127.0.0.1:0", "[::1]:9": "[::1]:9", "[::ffff:127.0.0.1]:9": "127.0.0.1:9",
	} {
		if got, err := ParseListen(text); err != nil || got.String() != want {
			t.Errorf("%q read as %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "31620", "127.0.0.1", "127.0.0.1:65536", "127.0.0.1:http", "example.org:1"} {
		if got, err := ParseListen(text); err == nil {
			t.Errorf("%q read as %v", text, got)
		}
	}
}

func FuzzParseListen(f *testing.F) {
	f.Add("[::1]:31620")
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := ParseListen(text); (err == nil) != address.IsValid() {
			t.Fatalf("%q read as %v, %v", text, address, err)
		}
	})
}

func TestLoopbackIsOnNoNetwork(t *testing.T) {
	if networks := List(netip.MustParseAddr("127.0.0.1")); len(networks) != 0 {
		t.Errorf("got %v", networks)
	}
}

func TestMulticastNamesEachInterfaceOnce(t *testing.T) {
	lan, tunnel := net.Interface{Index: 1, Flags: net.FlagMulticast}, net.Interface{Index: 2}
	usable, interfaces := Multicast([]Network{
		{lan, netip.MustParsePrefix("192.168.0.2/24")},
		{lan, netip.MustParsePrefix("192.168.1.2/24")},
		{lan, netip.MustParsePrefix("fd00::2/64")},
		{tunnel, netip.MustParsePrefix("10.0.0.2/24")},
	})
	if len(usable) != 2 || len(interfaces) != 1 || interfaces[0].Index != lan.Index {
		t.Errorf("got %v on %v", usable, interfaces)
	}
}
