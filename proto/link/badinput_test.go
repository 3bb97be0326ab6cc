package link

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"runtime"
	"testing"
	"time"
)

// capture returns the next datagram written, which never arrives.
func (r *rig) capture() (datagram []byte) {
	r.Tap = func(_, _ netip.AddrPort, written []byte) bool {
		datagram, r.Tap = bytes.Clone(written), nil
		return false
	}
	r.await("a datagram", time.Second, func() bool { return datagram != nil })
	return datagram
}

func TestChangedCutAndReplayedDatagramsAreDroppedAndCounted(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	r.Run(100 * ms)
	r.send(&p.side, Unreliable, []byte("a secret hit"))
	datagram := r.capture()
	if bytes.Contains(datagram, []byte("secret")) {
		t.Fatal("sent in the clear")
	}
	give := func(datagram []byte) { r.host.Receive(r.Now(), p.port.Addr(), bytes.Clone(datagram)) }
	for i := range datagram {
		give(datagram[:i])
		for bit := range 8 {
			changed := bytes.Clone(datagram)
			changed[i] ^= 1 << bit
			give(changed)
		}
	}
	give(append(bytes.Clone(datagram), make([]byte, MaxDatagram)...))
	counters := r.host.Counters()
	dropped := counters.Malformed + counters.UnknownLink + counters.Forged
	if len(r.host.got) != 0 || dropped != uint64(9*len(datagram)+1) {
		t.Fatalf("%d messages; %+v", len(r.host.got), counters)
	}
	served := r.host.Served()
	give(datagram)
	give(datagram)
	if r.host.Served() != served+1 {
		t.Errorf("%d served, after %d", r.host.Served(), served)
	}
	p.Receive(r.Now(), hostAddr, datagram)
	if len(r.host.got) != 1 || r.host.Counters().Replayed != 1 || p.Counters().Forged != 1 {
		t.Fatalf("%d messages; %+v; reflected: %+v", len(r.host.got), r.host.Counters(), p.Counters())
	}
}

func TestHandshakeRecoversFromAnyChangedByte(t *testing.T) {
	for kind, size := range map[byte]int{typeOffer: offerSize, typeAnswer: answerSize, typeFinish: finishSize} {
		for i := 0; i < size; i += 7 {
			r := newRig(t, 1, clean)
			r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
				if datagram[0] == kind {
					datagram[i] ^= 0x10
					r.Tap = nil
				}
				return true
			}
			if r.join(); r.host.Counters().Handshakes != 1 {
				t.Fatalf("byte %d of %#x: %+v", i, kind, r.host.Counters())
			}
		}
	}
}

func TestReplayedSessionOpensNothing(t *testing.T) {
	r := newRig(t, 1, clean)
	var recorded [][]byte
	r.Tap = func(_, to netip.AddrPort, datagram []byte) bool {
		if to == hostAddr {
			recorded = append(recorded, bytes.Clone(datagram))
		}
		return true
	}
	p := r.join()
	r.send(&p.side, Control, []byte("once"))
	r.Run(time.Second)
	p.port.Close()
	r.startHost()
	for _, datagram := range recorded {
		r.host.Receive(r.Now(), p.port.Addr(), datagram)
	}
	r.expectEvents(&r.host.side)
}

func TestUnprovenAddressNeverGetsMoreThanItSent(t *testing.T) {
	r := newRig(t, 1, clean)
	bystander := playerAddr(66, 53)
	var in, out int
	r.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		switch {
		case to == bystander:
			if out += len(datagram); out > in {
				t.Fatalf("%d bytes out for %d in", out, in)
			}
		case to == hostAddr && from != bystander:
			// A copy under another address arrives first.
			in += len(datagram)
			r.host.Receive(r.Now(), bystander, bytes.Clone(datagram))
			r.host.port.Wake()
			return datagram[0] >= typeOffer
		}
		return true
	}
	p := r.join()
	r.send(&r.host.side, Control, payload(0, MaxControl))
	r.Run(10 * time.Second)
	if out == 0 || r.host.conn.Addr() != p.port.Addr() || len(p.got) != 1 {
		t.Fatalf("%d bytes out; link at %v; %d messages", out, r.host.conn.Addr(), len(p.got))
	}
}

func TestFramesOutOfTurnCloseTheLink(t *testing.T) {
	for name, frames := range map[string][]byte{
		"no length":           {kindPing},
		"cut body":            {kindPing, 5, 0},
		"ack of the unsent":   {kindAck, 3, 100, 0, 0},
		"ack below one":       {kindAck, 3, 1, 0, 1},
		"piece beyond window": {pieceKind(Control), 2, 4, 0},
		"follows nothing":     {pieceKind(Control) | flagFollows, 0},
		"piece without name":  {pieceKind(Bulk), 1, 0},
		"short fragment":      {pieceKind(Unreliable) | flagMore, 4, 0, 0, 2, 9},
		"short challenge":     {kindChallenge, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 1, clean)
			p := r.join()
			sendFrames(p.conn, frames)
			r.Run(100 * ms)
			r.expectEvents(&r.host.side, "opened", "protocol violation")
			r.expectEvents(&p.side, "opened", "closed by peer")
		})
	}
}

func TestOverlongMessageClosesTheLink(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	p.conn.outboxes[Reliable].push(Reliable, 1, nil, make([]byte, MaxGame+1))
	r.send(&p.side, Reliable, nil)
	r.Run(100 * ms)
	r.expectEvents(&r.host.side, "opened", "protocol violation")
}

func TestUnknownKindsAreSkipped(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	sendFrames(p.conn, []byte{0x77, 2, 1, 2, pieceKind(Unreliable), 1, 'x'})
	r.Run(100 * ms)
	if len(r.host.got) != 1 || r.host.Counters().UnknownFrames != 1 {
		t.Fatalf("%d messages; %+v", len(r.host.got), r.host.Counters())
	}
}

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestGarbageDoesNotGrowMemoryOrHarmALink(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	source := rand.NewChaCha8([32]byte{})
	chance := rand.New(source)
	datagram := make([]byte, 1500)
	before := liveHeap()
	for n := range 60_000 {
		_, _ = source.Read(datagram[:offerSize])
		if n%2 == 0 {
			datagram[0] = typeOffer
		}
		r.host.Receive(r.Now(), playerAddr(n, 9), datagram[:chance.IntN(len(datagram))])
		r.host.Flush(r.Now())
		r.Run(40 * time.Microsecond)
	}
	grown, counters := liveHeap()-before, r.host.Counters()
	if grown > 6<<20 || counters.Offers <= maxHalfOpen || len(r.host.halfOpen.byName) > maxHalfOpen {
		t.Fatalf("grew by %d bytes; %+v", grown, counters)
	}
	if counters.Offers > offerBurstInAll+uint64(2400*ms/offerEveryInAll)+1 {
		t.Fatalf("too many handshakes: %+v", counters)
	}
	r.send(&p.side, Control, nil)
	r.Run(halfOpenLife + time.Second)
	if len(r.host.got) != 1 || len(r.host.halfOpen.byName) != 0 {
		t.Fatalf("%d messages, %d handshakes kept", len(r.host.got), len(r.host.halfOpen.byName))
	}
}
