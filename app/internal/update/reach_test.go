package update

import (
	"net/netip"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/link"
)

func TestALinkLeadsOnlyToItsOwnHost(t *testing.T) {
	var addresses []netip.AddrPort
	var last link.Identity
	for i := range byte(2) {
		last, _ = link.IdentityFromPrivate([32]byte{1: i + 1})
		server, err := netserver.Start(netserver.Config{Dir: t.TempDir(), Identity: last, Listen: "127.0.0.1:0"})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = server.Close() })
		addresses = append(addresses, server.LocalAddr())
	}
	if got, err := Reach(t.Context(), last.Public, addresses); err != nil || len(got) != 1 || got[0] != addresses[1] {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Reach(t.Context(), last.Public, addresses[:1]); err == nil {
		t.Error("another host was taken for the link's")
	}
}
