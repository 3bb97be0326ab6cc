package link

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// transfer sends size bytes of a class from the host, with a hit every 33 ms
// beside it. It returns the simulated time taken and the hits' delays, sorted.
func transfer(r *rig, p *player, class Class, size int) (took time.Duration, hits []time.Duration) {
	const chunk = 32 << 10
	start, queued, arrived := r.Now(), 0, 0
	p.onReceived = func(_ *Conn, m Message) {
		switch m.Class {
		case class:
			arrived += len(m.Body)
		case Reliable:
			hits = append(hits, r.Now().Sub(start)-time.Duration(binary.BigEndian.Uint64(m.Body)))
		}
	}
	r.every(ms, func() bool {
		for ; queued < size && r.host.conn.Queued(class)+chunk <= class.maxQueued(); queued += chunk {
			r.send(&r.host.side, class, make([]byte, chunk))
		}
		return queued < size
	})
	r.every(33*ms, func() bool {
		hit := make([]byte, 64)
		binary.BigEndian.PutUint64(hit, uint64(r.Now().Sub(start)))
		r.send(&r.host.side, Reliable, hit)
		return arrived < size
	})
	r.await("the transfer", 5*time.Minute, func() bool { return arrived >= size })
	slices.Sort(hits)
	return r.Now().Sub(start), hits
}

// The times here are simulated, so they are the same on any machine.
func TestTransfersFillThePathAndLeaveRoomForHits(t *testing.T) {
	t.Parallel()
	slow := simnet.Path{Delay: 20 * ms, Jitter: 5 * ms, BitsPerSecond: 256_000}
	home := simnet.Path{Delay: 20 * ms, Jitter: 5 * ms, BitsPerSecond: 10_000_000, QueueBytes: 512 << 10}
	shallow := simnet.Path{Delay: 20 * ms, BitsPerSecond: 5_000_000, QueueBytes: 8 << 10}
	for _, test := range []struct {
		name        string
		path        simnet.Path
		class       Class
		size        int
		within, hit time.Duration
		resent      float64 // at most, for each piece
	}{
		{"loopback", simnet.Path{Delay: 100 * time.Microsecond}, Bulk, 8 << 20, 100 * ms, ms, 0},
		{"256 kbit/s", slow, Bulk, 2 << 20, 90 * time.Second, 155 * ms, 0.02},
		{"10 Mbit/s", home, Bulk, 8 << 20, 10 * time.Second, 155 * ms, 0.05},
		{"short queue", shallow, Bulk, 4 << 20, 10 * time.Second, time.Second, 0.5},
		{"25% loss", hostile, Bulk, 4 << 20, 8 * time.Second, time.Second, 0.6},
		// The first 64 KiB of a backlog are a burst, which hits wait behind.
		{"backlog", home, Control, 4 << 20, 6 * time.Second, 200 * ms, 0.05},
		{"backlog at 256 kbit/s", slow, Control, 512 << 10, 25 * time.Second, 3 * time.Second, 0.2},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, 1, test.path)
			p := r.join()
			r.Run(time.Second)
			took, hits := transfer(r, p, test.class, test.size)
			worst := hits[len(hits)-1]
			resent := float64(r.host.conn.Stats().Resent) / float64(test.size/maxPiece)
			t.Logf("took %v; hits: median %v, worst %v; resent %.3f", took, hits[len(hits)/2], worst, resent)
			if took > test.within || worst > test.hit || resent > test.resent {
				t.Errorf("want within %v, hits within %v, resent at most %v", test.within, test.hit, test.resent)
			}
		})
	}
}

func TestCleanLinkSpendsFewBytes(t *testing.T) {
	r := newRig(t, 1, simnet.Path{Delay: 20 * ms, Jitter: 5 * ms})
	p := r.join()
	const frames = 600
	for range frames {
		for _, from := range []*side{&p.side, &r.host.side} {
			r.send(from, Reliable, payload(0, 64))
			r.send(from, Unreliable, payload(0, 64))
		}
		r.Run(time.Second / 30)
	}
	stats := p.conn.Stats()
	overhead := float64(stats.BytesSent)/frames - 2*64
	t.Logf("%.1f bytes a frame beyond the messages; %+v", overhead, stats)
	if overhead > 35 || stats.DatagramsSent > frames*105/100 || stats.Resent != 0 || stats.Loss > 0.01 {
		t.Error("acks should ride on the game's own datagrams, and nothing be resent")
	}
	if (stats.RTT - 40*ms).Abs() > 5*ms {
		t.Errorf("RTT %v, want 40ms", stats.RTT)
	}
}

func TestStaleUnreliableIsDroppedRatherThanSentLate(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	r.SetIsolated(hostAddr.Addr(), true)
	for range 200 {
		r.send(&p.side, Unreliable, payload(0, 1000))
	}
	r.Run(2 * time.Second)
	if p.conn.Queued(Unreliable) != 0 || p.conn.Stats().Dropped < 100 {
		t.Fatalf("%d bytes queued; %+v", p.conn.Queued(Unreliable), p.conn.Stats())
	}
}

// A hunt takes a third of this path, and a router's queue holds under three datagrams.
func TestASnapshotOnASlowPathDelaysNoHit(t *testing.T) {
	t.Parallel()
	for _, queue := range []int{3200, 32000} {
		for seed := range uint64(4) {
			r := newRig(t, seed, simnet.Path{Delay: 20 * ms, Jitter: time.Duration(seed) * ms, BitsPerSecond: 256_000, QueueBytes: queue})
			p := r.join()
			r.every(31*ms, func() bool { r.send(&r.host.side, Unreliable, make([]byte, 190)); return true })
			r.Run(time.Second)
			took, hits := transfer(r, p, Bulk, 300<<10)
			worst, resent := hits[len(hits)-1], r.host.conn.Stats().Resent
			t.Logf("queue %d: took %v; hits: median %v, worst %v; resent %d", queue, took, hits[len(hits)/2], worst, resent)
			if took > 25*time.Second || worst > 155*ms || resent > 5 {
				t.Error("want within 25s, hits within 155ms, and at most 5 resent")
			}
		}
	}
}
