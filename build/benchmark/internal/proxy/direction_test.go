package proxy

import (
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/alarm"
)

const ms = time.Millisecond

var epoch = time.Unix(0, 0)

// crossing is a datagram that arrived, with its times counted from the epoch.
type crossing struct {
	number        int
	sent, arrived time.Duration
}

func newDirection(t *testing.T, impairment Impairment, id uint64) *Direction {
	timer, err := alarm.New()
	if err != nil {
		t.Fatal(err)
	}
	d := &Direction{path: newPath(impairment, 1, id), timer: timer}
	t.Cleanup(d.close)
	return d
}

// cross sends datagrams of one size at even gaps, on a clock of its own, and returns them as they arrive.
func cross(d *Direction, count, size int, gap time.Duration) (got []crossing) {
	for i := range count {
		data := binary.BigEndian.AppendUint32(make([]byte, 0, size), uint32(i))[:size]
		d.take(epoch.Add(time.Duration(i)*gap), &epoch, data)
	}
	for len(d.inFlight) > 0 {
		at := d.inFlight[0].arrival
		data, _ := d.next(at)
		number := int(binary.BigEndian.Uint32(data))
		got = append(got, crossing{number, time.Duration(number) * gap, at.Sub(epoch)})
	}
	return got
}

func byNumber(a, b crossing) int { return a.number - b.number }

func TestJitterReordersOnlyWhenAsked(t *testing.T) {
	for _, reorder := range []bool{false, true} {
		got := cross(newDirection(t, Impairment{Delay: 50 * ms, Jitter: 25 * ms, Reorder: reorder}, 1), 1000, 100, ms)
		if len(got) != 1000 || slices.IsSortedFunc(got, byNumber) == reorder {
			t.Errorf("with reordering %v, %d arrived in the wrong order", reorder, len(got))
		}
		for i, c := range got {
			if took := c.arrived - c.sent; took < 25*ms || took > 75*ms || i > 0 && c.arrived < got[i-1].arrived {
				t.Fatalf("with reordering %v: %+v", reorder, c)
			}
		}
	}
}

func TestACappedLineKeepsItsRateAndDropsAtItsTail(t *testing.T) {
	// A datagram takes 10 ms of the line, so one is sent at once and ten wait.
	got := cross(newDirection(t, Impairment{Delay: 20 * ms, Rate: 800_000, Queue: 100 * ms}, 1), 50, 1000-headerSize, 0)
	if len(got) != 11 {
		t.Fatalf("%d arrived", len(got))
	}
	for i, c := range got {
		if c.number != i || c.arrived != 30*ms+time.Duration(i)*10*ms {
			t.Errorf("in place %d: %+v", i, c)
		}
	}
}

func TestAStallHoldsBothDirectionsOfOneLinkAndLosesNothing(t *testing.T) {
	const sent = 6000
	wifi := Impairment{Stall: 200 * ms, StallEvery: 3 * time.Second}
	through := func(id uint64) []crossing { return cross(newDirection(t, wifi, id), sent, 100, 10*ms) }
	up, down, other := through(1), through(2), through(3)
	if !slices.Equal(up, down) || slices.Equal(up, other) {
		t.Error("stalls are not those of a link")
	}
	var ends []time.Duration
	var longest time.Duration
	for _, c := range up {
		if longest = max(longest, c.arrived-c.sent); c.arrived > c.sent {
			ends = append(ends, c.arrived)
		}
	}
	if len(up) != sent || !slices.IsSortedFunc(up, byNumber) || longest <= 190*ms || longest > 200*ms {
		t.Errorf("%d arrived, the slowest in %v", len(up), longest)
	}
	ends = slices.Compact(ends)
	for i := 1; i < len(ends); i++ {
		if gap := ends[i] - ends[i-1]; gap < 2*time.Second || gap > 4*time.Second {
			t.Errorf("stall %d came after %v", i, gap)
		}
	}
}

func TestAScriptedLossTakesOneDatagramThatIsLateAndLargeEnough(t *testing.T) {
	d := newDirection(t, Impairment{}, 1)
	d.DropOne(epoch.Add(2*ms), 64)
	if got := cross(d, 5, 63, ms); len(got) != 5 || !d.Waiting() {
		t.Errorf("small ones arrived as %v", got)
	}
	if got := cross(d, 5, 64, ms); len(got) != 4 || got[2].number != 3 || d.Waiting() {
		t.Errorf("large ones arrived as %v", got)
	}
}

func TestADirectionHoldsAWholeTransferAndNoMoreThanItsLimit(t *testing.T) {
	if got := cross(newDirection(t, Impairment{Delay: time.Second}, 1), maxInFlight+1, 4, 0); len(got) != maxInFlight {
		t.Errorf("%d arrived", len(got))
	}
}

func TestALinkDeliversEveryReorderedDatagram(t *testing.T) {
	const sent = 100
	var ends [2]*net.UDPConn
	for i := range ends {
		socket, err := Listen(netip.MustParseAddr("127.0.0.1"))
		if err != nil {
			t.Fatal(err)
		}
		defer socket.Close()
		ends[i] = socket
	}
	game, server := ends[0], ends[1]
	p := New(server.LocalAddr().(*net.UDPAddr).AddrPort(), Impairment{Delay: 10 * ms, Jitter: 10 * ms, Reorder: true}, 1)
	defer p.Close()
	link, err := p.Link(game.LocalAddr().(*net.UDPAddr).AddrPort())
	if err != nil {
		t.Fatal(err)
	}
	for i := range byte(sent) {
		if _, err := game.WriteToUDPAddrPort([]byte{i}, link.Address); err != nil {
			t.Fatal(err)
		}
	}
	_ = server.SetReadDeadline(time.Now().Add(time.Minute))
	for got := map[[1]byte]bool{}; len(got) < sent; {
		var data [1]byte
		if _, err := server.Read(data[:]); err != nil {
			t.Fatalf("after %d: %v", len(got), err)
		}
		got[data] = true
	}
}
