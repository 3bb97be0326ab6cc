package udp

import (
	"net/netip"
	"runtime"
	"testing"
	"time"
)

// next waits for one datagram.
func next(t *testing.T, s *Socket) Datagram {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if arrived := s.Read(deadline); len(arrived) > 0 {
			return arrived[0]
		}
	}
	t.Fatal("no datagram came")
	return Datagram{}
}

func send(s *Socket, text string, to netip.AddrPort) {
	s.Queue([]byte(text), to)
	s.Flush()
}

func TestAnAnswerComesFromTheAddressThatWasCalled(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS has one loopback address")
	}
	for _, network := range []string{"udp4", "udp"} {
		host, guest := bindOn(t, network, "0.0.0.0:0"), bind(t, "127.0.0.1:0")
		for _, ip := range []string{"127.0.0.2", "127.0.0.3"} {
			called := netip.AddrPortFrom(netip.MustParseAddr(ip), host.Addr.Port())
			if allocs := testing.AllocsPerRun(20, func() {
				send(guest, "call", called)
				caller := next(t, host).From
				if noted := host.callers.lookUp(caller).addr; noted != called.Addr() {
					t.Fatalf("%s: called %v, and it noted %v", network, called, noted)
				}
				send(host, "answer", caller)
				if from := next(t, guest).From; from != called {
					t.Fatalf("%s: called %v, and %v answered", network, called, from)
				}
			}); allocs != 0 && runtime.GOOS == "linux" {
				t.Errorf("%s: %v allocations", network, allocs)
			}
		}
		host.callers.note(guest.Addr, local{addr: netip.MustParseAddr("192.0.2.1")}) // which is no longer the host's
		send(host, "moved", guest.Addr)
		if d := next(t, guest); string(d.Bytes) != "moved" {
			t.Errorf("%s: got %q", network, d.Bytes)
		}
	}
}

func TestCallersAreBoundedAndGroupAddressesIgnored(t *testing.T) {
	c, here := newCallers(), local{addr: netip.MustParseAddr("10.0.0.1")}
	peer := func(n int) netip.AddrPort { return netip.AddrPortFrom(netip.MustParseAddr("10.0.0.2"), uint16(n)) }
	for n := range 3 * maxCallers {
		c.note(peer(n), here)
		if c.lookUp(peer(max(n-maxCallers, 0))) != here || len(c.recent)+len(c.older) > 2*maxCallers {
			t.Fatalf("after %d callers, %d are known", n, len(c.recent)+len(c.older))
		}
	}
	for _, group := range []string{"255.255.255.255", "224.0.0.251", "ff02::1"} {
		if c.note(peer(0), local{addr: netip.MustParseAddr(group)}); c.lookUp(peer(0)) != (local{}) {
			t.Errorf("would answer from %v", c.lookUp(peer(0)))
		}
	}
}
