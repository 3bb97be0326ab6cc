package link

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"github.com/flynn/noise"

	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// FuzzDatagram gives any bytes to both ends, of an open link and of a handshake
// under way. The open link must go on working.
func FuzzDatagram(f *testing.F) {
	keys := agreeKeys(f)
	// The target's rig is the same, so a mutated seed still names its link or handshake.
	r, p := keys.open(f, true)
	genuine := map[string]bool{}
	r.Tap = func(_, _ netip.AddrPort, datagram []byte) bool {
		if datagram = bytes.Clone(datagram); datagram[0] < typeOffer {
			genuine[string(datagram)] = true
			datagram[len(datagram)-1] ^= 1 // Genuine frames are for FuzzFrames.
		}
		f.Add(datagram)
		return true
	}
	r.addPlayer(playerAddr(2, 5000))
	r.Run(5 * clean.Delay)
	r.send(&p.side, Control, payload(0, 2*MaxDatagram))
	r.Run(3 * clean.Delay)
	f.Add(append(appendHeader(nil, p.conn.id, 1<<20, 0), make([]byte, tagSize)...))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if genuine[string(datagram)] {
			t.Skip("a mutation undid the seed's flipped bit, which gives what only a holder of the keys could send")
		}
		r, p := keys.open(t, true)
		// A handshake costs far more than the rest, and only these two kinds need one.
		if len(datagram) > 0 && (datagram[0] == typeAnswer || datagram[0] == typeFinish) {
			joining := r.addPlayer(playerAddr(2, 5000))
			r.Run(clean.Delay)
			joining.Receive(r.Now(), hostAddr, bytes.Clone(datagram))
			joining.port.Close()
		}
		r.host.Receive(r.Now(), playerAddr(2, 5000), bytes.Clone(datagram))
		r.host.Receive(r.Now(), p.port.Addr(), bytes.Clone(datagram))
		p.Receive(r.Now(), hostAddr, bytes.Clone(datagram))
		r.send(&p.side, Control, nil)
		r.await("the message", time.Second, func() bool { return len(r.host.got) == 1 })
	})
}

// FuzzFrames seals any frames, as a peer that holds the keys could, in three
// datagrams with a pause after each. Either end may be the one that gets them.
func FuzzFrames(f *testing.F) {
	frame := func(kind byte, body ...byte) []byte {
		return append(binary.AppendUvarint([]byte{kind}, uint64(len(body))), body...)
	}
	seeds := [][3][]byte{
		{frame(kindPing), frame(kindAck, 3, 0, 0, 0, 0), frame(kindGoodbye)},
		{frame(kindAck, 1, 0, 0), frame(kindAck, 5, 0, 0, 0, 0), frame(kindAck, 9, 0, 1, 2, 1)},
		{frame(kindChallenge, payload(1, 8)...), frame(kindResponse, payload(1, 8)...), frame(0x7f, 1)},
		{
			frame(pieceKind(Unreliable)|flagMore, append([]byte{0, 0, 2}, payload(2, maxPiece)...)...),
			frame(pieceKind(Unreliable)|flagMore, 0x80, 0x08, 1, 2, 'z'),
			frame(pieceKind(Unreliable), 'u'),
		},
	}
	for _, class := range []Class{Reliable, Control, Bulk} {
		kind := pieceKind(class)
		early := append(frame(kind|flagMore, 0, 1, 'b'), frame(kind|flagFollows, 'c')...)
		seeds = append(seeds, [3][]byte{early, frame(kind|flagMore, append([]byte{0, 0}, payload(3, maxPiece)...)...), early})
	}
	for _, seed := range seeds {
		f.Add(seed[0], seed[1], seed[2], uint8(0), true, false)
		f.Add(seed[0], seed[1], seed[2], uint8(0), false, false)
		f.Add(seed[0], seed[1], seed[2], uint8(50), true, true)
	}
	keys := agreeKeys(f)
	f.Fuzz(func(t *testing.T, first, second, third []byte, pause uint8, trusted, fromHost bool) {
		r, p := keys.open(t, trusted)
		from, to := &p.side, &r.host.side
		if fromHost {
			from, to = to, from
		}
		r.send(to, Control, payload(0, 5000))
		for _, frames := range [][]byte{first, second, third} {
			sendFrames(from.conn, frames[:min(len(frames), MaxDatagram-shortHeader-tagSize)])
			r.Run(time.Duration(pause) * ms)
		}
		r.Run(200 * ms)
		if c := to.conn; held(c) > untrustedBuffer && !c.trusted || len(to.events) > 2 || c.congestion.burst.inFlight < 0 {
			t.Fatalf("holds %d bytes; %q", held(c), to.events)
		}
	})
}

// agreement is a finished handshake. Key exchange is most of the cost of a link,
// so a fuzz target does one, and opens every link with its keys.
type agreement struct {
	hostIdentity     Identity
	client, server   *noise.HandshakeState
	toHost, toPlayer *noise.CipherState
}

func agreeKeys(t testing.TB) (a agreement) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, 2, clean)
	var err error
	a.hostIdentity = r.identity
	a.server, err = r.host.end.newHandshake()
	must(err)
	a.client, err = r.addPlayer(playerAddr(1, 5000)).end.newHandshake()
	must(err)
	for from, to := a.client, a.server; a.toHost == nil; from, to = to, from {
		message, _, _, err := from.WriteMessage(nil, nil)
		must(err)
		_, a.toHost, a.toPlayer, err = to.ReadMessage(nil, message)
		must(err)
	}
	return a
}

// open returns a new rig with a link that has just opened. The player knows no
// address, and so never makes another.
func (a agreement) open(t testing.TB, trusted bool) (*rig, *player) {
	const id = 1
	r := &rig{Network: simnet.New(1), t: t, identity: a.hostIdentity}
	r.SetDefault(clean)
	r.startHost()
	r.host.distrust = !trusted
	p := &player{side: side{port: r.Listen(playerAddr(1, 5000))}}
	p.Client = NewClient(ClientConfig{Rand: r.NewRand(), Carrier: p.port, Handler: &p.side})
	p.port.Attach(p.Client)

	p.end.set(r.Now())
	p.current = newConn(&p.end, id, hostAddr, a.client, a.toHost, a.toPlayer)
	p.end.add(p.current)
	r.host.end.set(r.Now())
	r.host.end.add(newConn(&r.host.end, id, p.port.Addr(), a.server, a.toPlayer, a.toHost))
	return r, p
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
