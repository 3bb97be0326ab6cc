package discovery

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/grandcat/zeroconf"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
)

const roundTrip = 20 * time.Millisecond

func at(second int) time.Time { return time.Unix(int64(second), 0) }

// exchange plays a probe at the given second and its reply.
func exchange(hosts *table, second int, key byte, from string) {
	nonce := beacon.Nonce{1}
	hosts.probed(nonce, probe{sent: at(second)})
	hosts.answered(reply{nonce, beacon.Info{Key: link.Key{key}}, netip.MustParseAddrPort(from), at(second).Add(roundTrip)})
}

func TestHostIsListedOnceAtAnAddressThatAnswers(t *testing.T) {
	hosts := newTable()
	for _, step := range []struct {
		second       int
		from, listed string
	}{
		{0, "127.0.0.1:1", "127.0.0.1:1"},
		{0, "10.0.0.1:1", "10.0.0.1:1"},
		{1, "10.9.0.1:1", "10.0.0.1:1"},
		{3, "10.9.0.1:1", "10.9.0.1:1"},
	} {
		exchange(hosts, step.second, 1, step.from)
		if list := hosts.list(); len(list) != 1 || list[0].Address.String() != step.listed || list[0].Ping != roundTrip {
			t.Fatalf("after %+v the list is %+v", step, list)
		}
	}
}

func TestSilentHostLeaves(t *testing.T) {
	hosts := newTable()
	exchange(hosts, 0, 1, "10.0.0.1:1")
	for _, step := range []struct{ second, probed, listed int }{{5, 1, 1}, {6, 1, 0}, {11, 0, 0}} {
		if probed, listed := len(hosts.round(at(step.second))), len(hosts.list()); probed != step.probed || listed != step.listed {
			t.Errorf("want %+v, got %d probed and %d listed", step, probed, listed)
		}
	}
}

func TestUnaskedAndRepeatedRepliesAreIgnored(t *testing.T) {
	hosts := newTable()
	exchange(hosts, 0, 1, "10.0.0.1:1")
	for _, nonce := range []beacon.Nonce{{1}, {2}} {
		hosts.answered(reply{nonce: nonce, info: beacon.Info{Key: link.Key{2}}, at: at(0)})
	}
	if list := hosts.list(); len(list) != 1 {
		t.Errorf("listed %+v", list)
	}
}

func TestTableIsBounded(t *testing.T) {
	hosts := newTable()
	for i := range 2 * maxCandidates {
		address := netip.AddrPortFrom(netip.MustParseAddr("10.0.0.1"), uint16(i+1))
		hosts.suggest(address, at(0))
		exchange(hosts, 0, byte(i), address.String())
	}
	if probed, listed := len(hosts.round(at(1))), len(hosts.list()); probed != maxCandidates || listed != maxHosts {
		t.Errorf("%d probed and %d listed", probed, listed)
	}
}

func TestOnlyOurOwnSubnetsAreProbed(t *testing.T) {
	entry := &zeroconf.ServiceEntry{Port: 9, AddrIPv4: []net.IP{net.IPv4(192, 0, 2, 1), net.IPv4(127, 0, 0, 1), net.IPv4(10, 0, 0, 7), nil}}
	got := onLink(entry, []netif.Network{{Prefix: netip.MustParsePrefix("10.0.0.2/24")}})
	if len(got) != 1 || got[0].String() != "10.0.0.7:9" {
		t.Errorf("got %v", got)
	}
}
