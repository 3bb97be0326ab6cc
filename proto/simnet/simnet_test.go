package simnet

import (
	"encoding/binary"
	"math"
	"net/netip"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

var (
	here  = netip.MustParseAddrPort("10.0.0.1:1")
	there = netip.MustParseAddrPort("10.0.0.2:1")
)

// sink is a Node that keeps the number in each datagram and when it came.
type sink struct {
	numbers []uint32
	times   []time.Time
	from    netip.AddrPort
	flushes int
	period  time.Duration
}

func (s *sink) Receive(now time.Time, from netip.AddrPort, datagram []byte) {
	s.numbers = append(s.numbers, binary.BigEndian.Uint32(datagram))
	s.times, s.from = append(s.times, now), from
}

func (s *sink) Flush(now time.Time) time.Time {
	s.flushes++
	if s.period == 0 {
		return time.Time{}
	}
	return now.Add(s.period)
}

// stream sends count datagrams of 100 bytes on the wire, one each millisecond.
func stream(seed uint64, path Path, count uint32) (*Network, *sink) {
	n, s := New(seed), new(sink)
	n.SetPath(here.Addr(), there.Addr(), path)
	n.Listen(there).Attach(s)
	port, datagram := n.Listen(here), make([]byte, 100-headerBytes)
	for i := range count {
		binary.BigEndian.PutUint32(datagram, i)
		port.WriteTo(datagram, there)
		n.Run(ms)
	}
	n.Run(time.Minute)
	return n, s
}

func TestPathsDoWhatTheySay(t *testing.T) {
	const count = 50_000
	for name, test := range map[string]struct {
		path    Path
		share   float64
		inOrder bool
	}{
		"perfect":   {Path{}, 1, true},
		"loss":      {Path{Loss: 0.25}, 0.75, true},
		"bursts":    {Path{BurstLoss: 0.1, BurstLength: 20 * ms}, 0.9, true},
		"duplicate": {Path{Duplicate: 0.1}, 1.1, true},
		"jitter":    {Path{Delay: 20 * ms, Jitter: 5 * ms}, 1, false},
		"reorder":   {Path{Reorder: 0.1, ReorderBy: 10 * ms}, 1, false},
		"capped":    {Path{BitsPerSecond: 400_000, QueueBytes: 1000}, 0.5, true},
	} {
		n, s := stream(1, test.path, count)
		share := float64(len(s.numbers)) / count
		if math.Abs(share-test.share) > 0.02 || slices.IsSorted(s.numbers) != test.inOrder {
			t.Errorf("%s: %.3f arrived; %+v", name, share, n.Stats())
		}
	}
}

func TestBurstsLoseRuns(t *testing.T) {
	_, s := stream(1, Path{BurstLoss: 0.1, BurstLength: 20 * ms}, 5000)
	for i := 1; i < len(s.numbers); i++ {
		if gap := s.numbers[i] - s.numbers[i-1] - 1; gap != 0 && gap < 20 {
			t.Fatalf("a burst lost only %d", gap)
		}
	}
}

func TestSeedDecidesEverything(t *testing.T) {
	arrivals := func(seed uint64) []time.Time {
		_, s := stream(seed, Path{Delay: 20 * ms, Jitter: 5 * ms, Loss: 0.2}, 200)
		return s.times
	}
	first := arrivals(1)
	if !slices.Equal(arrivals(1), first) || slices.Equal(arrivals(2), first) {
		t.Fatal("arrivals must depend on the seed, and on nothing else")
	}
}

func TestPartitionsMovesAndCrashes(t *testing.T) {
	n, s := New(1), new(sink)
	n.SetDefault(Path{Delay: 10 * ms})
	sender, receiver := n.Listen(here), n.Listen(there)
	receiver.Attach(s)
	expect := func(what string, arrives bool) {
		t.Helper()
		before := len(s.numbers)
		sender.WriteTo(make([]byte, 4), there)
		if n.RunUntil(10*ms, func() bool { return len(s.numbers) > before }) != arrives {
			t.Fatalf("%s: want arrival to be %v", what, arrives)
		}
	}
	n.SetCut(there.Addr(), here.Addr(), true)
	expect("cut the other way", true)
	n.SetCut(here.Addr(), there.Addr(), true)
	expect("cut", false)
	sender.Move(netip.MustParseAddrPort("10.0.0.3:7"))
	expect("moved", true)
	if s.from != sender.Addr() {
		t.Fatalf("came from %v", s.from)
	}
	n.SetIsolated(there.Addr(), true)
	expect("isolated", false)
	n.SetIsolated(there.Addr(), false)
	expect("healed", true)
	receiver.Close()
	expect("crashed", false)
}

func TestNodeIsFlushedWhenItAsksAndOnceAfterASleep(t *testing.T) {
	n, s := New(1), &sink{period: 100 * ms}
	n.Listen(here).Attach(s)
	n.Run(time.Second)
	n.Jump(time.Hour)
	n.Run(0)
	if s.flushes != 12 {
		t.Fatalf("%d flushes, want 11 and then 1", s.flushes)
	}
}

func TestAStallHoldsDatagramsAndKeepsTheirOrder(t *testing.T) {
	_, s := stream(1, Path{Delay: 30 * ms, Jitter: 25 * ms, InOrder: true, Stall: 200 * ms, StallEvery: time.Second}, 2500)
	stalls := 0
	for i := 1; i < len(s.times); i++ {
		if s.times[i].Sub(s.times[i-1]) >= 200*ms {
			stalls++
		}
	}
	if len(s.numbers) != 2500 || !slices.IsSorted(s.numbers) || stalls != 2 {
		t.Errorf("%d datagrams and %d stalls; in order: %v", len(s.numbers), stalls, slices.IsSorted(s.numbers))
	}
}
