package udp

import (
	"net"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// stuckNetwork has neighbours that never answer, and that the system waits an hour for.
const stuckNetwork = `link set lo up
link add eth0 type veth peer name far0
address add 10.9.0.1/16 dev eth0
link set far0 up
link set eth0 up
ntable change name arp_cache dev eth0 retrans 3600000 queue 100000
`

// bindBesideStuck moves the test to such a network, and binds a socket with Linux's usual buffer there.
func bindBesideStuck(t *testing.T) *Socket {
	runtime.LockOSThread() // for good, so that the thread ends with the test
	if _, err := exec.LookPath("ip"); err != nil || unix.Unshare(unix.CLONE_NEWNET) != nil {
		if os.Getenv("LAMPLIGHT_TEST_ALL") != "" {
			t.Fatal("this needs root and iproute2")
		}
		t.Skip("this needs root and iproute2")
	}
	setup := exec.CommandContext(t.Context(), "ip", "-batch", "-")
	setup.Stdin = strings.NewReader(stuckNetwork)
	if said, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	conn, err := net.ListenUDP("udp", nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.SetWriteBuffer(212992)
	return adopt(t, conn)
}

func stuck(n int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 9, byte(1 + n>>8), byte(n)}), 9)
}

func TestStuckPeersCostOthersNothing(t *testing.T) {
	host := bindBesideStuck(t)
	guest, large := bind(t, "127.0.0.1:0"), make([]byte, 1200)
	for range 1000 {
		for n := range 4 {
			host.Queue(large, stuck(n))
		}
		send(host, "a hit", guest.Addr)
		next(t, guest)
	}
	if level := unsent(host.wire.fd); level < host.backlog.size/2 {
		t.Errorf("only %d bytes of %d were stuck", level, host.backlog.size)
	}
}

// A write that waited for room would wait for an hour here.
func TestAFullBufferHoldsNothingUp(t *testing.T) {
	host := bindBesideStuck(t)
	guest, size := bind(t, "127.0.0.1:0"), host.backlog.size
	host.backlog.size = 0 // as on a system that does not say how full it is
	for n := range 1000 {
		send(host, strings.Repeat("x", 1200), stuck(n%4))
	}
	if level := unsent(host.wire.fd); level < size {
		t.Fatalf("only %d bytes of %d were stuck", level, size)
	}
	send(guest, "still heard", netip.AddrPortFrom(guest.Addr.Addr(), host.Addr.Port()))
	next(t, host)
}

func TestHoldersAreBounded(t *testing.T) {
	b := backlog{size: 1 << 30}
	b.measured(0)
	for n := range 2 * maxHolders {
		if b.sent(stuck(n).Addr(), n+1); len(b.held) > maxHolders {
			t.Fatalf("%d holders", len(b.held))
		}
	}
}
