package discovery_test

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// answerProbes plays a host on loopback until its socket is closed.
func answerProbes(t *testing.T, info beacon.Info) (*net.UDPConn, netip.AddrPort) {
	t.Helper()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	go func() {
		buffer := make([]byte, 1200)
		for {
			size, from, err := socket.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			reply, _ := beacon.Answer(nil, buffer[:size], info)
			_, _ = socket.WriteToUDPAddrPort([]byte("noise"), from)
			_, _ = socket.WriteToUDPAddrPort(reply, from)
		}
	}()
	return socket, netip.MustParseAddrPort(socket.LocalAddr().String())
}

func TestWatchSeesANeighbourComeAndGo(t *testing.T) {
	info := beacon.Info{Key: link.Key{7}, Name: "灯", Build: "1.2.3", Players: 3}
	socket, address := answerProbes(t, info)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	want := discovery.Host{Key: info.Key, Name: info.Name, Address: address, Build: info.Build, Players: info.Players}
	seen := false
	for hosts := range discovery.Watch(ctx, discovery.Options{Listen: netip.AddrPortFrom(address.Addr(), address.Port()-2).String()}) {
		listed := slices.ContainsFunc(hosts, func(host discovery.Host) bool {
			host.Ping = 0
			return host == want
		})
		if listed {
			seen = true
			socket.Close()
		} else if seen {
			return
		}
	}
	t.Fatalf("the host was seen: %v, and never left", seen)
}

func TestFindRefusesABadAddress(t *testing.T) {
	if _, err := discovery.Find(t.Context(), discovery.Options{Listen: "nowhere"}); err == nil {
		t.Error("no error")
	}
}
