//go:build !js

package coop

import (
	"net/netip"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/home"
)

func TestTheHostsLatestAddressIsRememberedFirst(t *testing.T) {
	folder, err := home.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	n := &network{home: folder}
	var latest netip.AddrPort
	for i := range byte(8) {
		latest = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1 + i}), 31620)
		n.remember(home.Host{Key: Key{1}, Addrs: []netip.AddrPort{latest}})
	}
	n.busy.Wait()
	if host, _ := folder.LastHost(); len(host.Addrs) != 8 || host.Addrs[0] != latest {
		t.Errorf("the addresses are %v", host.Addrs)
	}
}
