package link

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"
)

// FuzzDatagram gives any bytes to both ends, of an open link and of a handshake
// under way. The open link must go on working.
func FuzzDatagram(f *testing.F) {
	r := newRig(f, 1, clean)
	r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
		f.Add(bytes.Clone(datagram))
		return true
	}
	r.join()
	// The target's rig has the same keys, so later sealed datagrams would be genuine.
	r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
		if datagram[0] >= typeOffer {
			f.Add(bytes.Clone(datagram))
		}
		return true
	}
	r.addPlayer(playerAddr(2, 5000))
	r.Run(time.Second)
	f.Fuzz(func(t *testing.T, datagram []byte) {
		r := newRig(t, 1, clean)
		p := r.join()
		joining := r.addPlayer(playerAddr(2, 5000))
		r.Run(clean.Delay)
		r.host.Receive(r.Now(), joining.port.Addr(), bytes.Clone(datagram))
		joining.Receive(r.Now(), hostAddr, bytes.Clone(datagram))
		p.Receive(r.Now(), hostAddr, bytes.Clone(datagram))
		r.send(&p.side, Control, nil)
		r.await("the message", time.Second, func() bool { return len(r.host.got) == 1 })
	})
}

// FuzzFrames seals any frames, as a peer that holds the keys could.
func FuzzFrames(f *testing.F) {
	f.Add([]byte{kindAck, 5, 3, 0, 0, 0, 0}, []byte{kindGoodbye, 0}, true)
	f.Add([]byte{0x15, 3, 0, 1, 'b', 0x16, 1, 'c'}, []byte{0x15, 3, 0, 0, 'a'}, false)
	f.Add([]byte{0x11, 4, 0, 1, 2, 'z'}, []byte{kindChallenge, 8, 1, 2, 3, 4, 5, 6, 7, 8}, false)
	f.Fuzz(func(t *testing.T, first, second []byte, trusted bool) {
		r := newRig(t, 1, clean)
		r.host.distrust = !trusted
		p := r.join()
		c := r.host.conn
		r.send(&r.host.side, Control, payload(0, 5000))
		for _, frames := range [][]byte{first, second, first} {
			sendFrames(p.conn, frames[:min(len(frames), MaxDatagram-shortHeader-tagSize)])
		}
		r.Run(200 * ms)
		if held(c) > untrustedBuffer && !trusted || len(r.host.events) > 2 || c.congestion.inFlight[urgent] < 0 {
			t.Fatalf("holds %d bytes; %q", held(c), r.host.events)
		}
	})
}

func FuzzAck(f *testing.F) {
	f.Add([]byte{9, 0, 1, 2, 1})
	f.Fuzz(func(t *testing.T, body []byte) {
		ranges, _, _ := parseAck(nil, body)
		for i, r := range ranges {
			if r.low == 0 || r.low > r.high || i > 0 && r.high+1 >= ranges[i-1].low {
				t.Fatalf("ranges %v", ranges)
			}
		}
	})
}

func FuzzParseKey(f *testing.F) {
	f.Add(Key{1, 2, 0xFF}.String())
	f.Add(Key{}.String() + "\n")
	f.Add("short")
	f.Fuzz(func(t *testing.T, text string) {
		var key Key
		err := key.UnmarshalText([]byte(text))
		again, _ := key.MarshalText()
		if (err == nil) != (string(again) == text) || err != nil && !key.IsZero() {
			t.Fatalf("%q gave %v, %v", text, key, err)
		}
	})
}

// Whatever the order of arrival, a number is admitted once, and an ack names the
// newest arrival and nothing that did not arrive.
func TestReplayWindowAndAcksAgreeWithASet(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	var window replayWindow
	acks := acker{due: never}
	seen := map[uint64]bool{}
	front := uint64(5000)
	for range 50_000 {
		front += chance.Uint64N(2) + chance.Uint64N(1000)/999*3000
		number := front - chance.Uint64N(1<<chance.IntN(13))
		want := !seen[number] && number+replaySpan > window.largest
		if window.admit(number) != want {
			t.Fatalf("admit(%d) is not %v", number, want)
		}
		if !want {
			continue
		}
		seen[number] = true
		acks.record(0, number, 1, true)
		ranges, _, _ := parseAck(nil, acks.appendAck(nil, 0))
		named := false
		for _, r := range ranges {
			for n := r.low; n <= r.high; n++ {
				if named = named || n == number; !seen[n] {
					t.Fatalf("acknowledged %d, which never came", n)
				}
			}
		}
		if !named && len(ranges) < maxAckRanges {
			t.Fatalf("%d is missing from %v", number, ranges)
		}
	}
}
