package udp

import (
	"net"
	"net/netip"
	"testing"
	"time"
)

func bind(t *testing.T, address string) *Socket { return bindOn(t, "udp", address) }

func bindOn(t *testing.T, network, address string) *Socket {
	conn, err := net.ListenUDP(network, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(address)))
	if err != nil {
		t.Skipf("cannot bind %s: %v", address, err)
	}
	return adopt(t, conn)
}

func adopt(t *testing.T, conn *net.UDPConn) *Socket {
	s, err := Adopt(conn)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestDatagramsCrossInOrderPastOneThatCannotBeSent(t *testing.T) {
	for _, address := range []string{"127.0.0.1:0", "[::1]:0"} {
		t.Run(address, func(t *testing.T) {
			from, to := bind(t, address), bind(t, address)
			const count = 150
			for i := range count {
				from.Queue([]byte{byte(i)}, to.Addr)
				from.Queue([]byte{0}, netip.AddrPortFrom(to.Addr.Addr(), 0))
			}
			from.Flush()
			for next, deadline := 0, time.Now().Add(time.Minute); next < count; {
				for _, d := range to.Read(deadline) {
					if d.From != from.Addr || len(d.Bytes) != 1 || int(d.Bytes[0]) != next {
						t.Fatalf("datagram %d is %v", next, d)
					}
					next++
				}
				if time.Now().After(deadline) {
					t.Fatalf("%d arrived", next)
				}
			}
		})
	}
}

func TestReadEndsAtItsDeadlineOrOnInterrupt(t *testing.T) {
	s := bind(t, "127.0.0.1:0")
	for range 3 {
		if got := s.Read(time.Now().Add(time.Millisecond)); len(got) > 0 {
			t.Fatal(got)
		}
	}
	go s.Interrupt()
	for range 3 {
		if got := s.Read(time.Time{}); len(got) > 0 {
			t.Fatal(got)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	s, datagram := bind(t, "127.0.0.1:0"), make([]byte, 100)
	if allocs := testing.AllocsPerRun(50, func() {
		s.Queue(datagram, s.Addr)
		s.Flush()
		for len(s.Read(time.Now().Add(time.Minute))) == 0 {
			continue
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
