package link

import (
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// team is four players whose messages the host passes on to the others.
type team struct {
	*rig
	players []*player
	delays  []time.Duration // of reliable messages
	arrived int
	start   time.Time
	chance  *rand.Rand
}

func newTeam(t testing.TB, seed uint64, path simnet.Path) *team {
	m := &team{rig: newRig(t, seed, simnet.Path{Delay: path.Delay, Jitter: path.Jitter, InOrder: path.InOrder}), chance: rand.New(rand.NewPCG(seed, 1))}
	m.start = m.Now()
	var conns []*Conn
	m.host.onOpened = func(c *Conn) { c.SetHunting(true); conns = append(conns, c) }
	m.host.onReceived = func(from *Conn, message Message) {
		for _, c := range conns {
			if c != from {
				_ = c.Send(message.Class, nil, message.Body)
			}
		}
	}
	for n := range 4 {
		p := m.addPlayer(playerAddr(n+1, 5000))
		p.onReceived = func(_ *Conn, message Message) {
			if m.arrived++; message.Class == Reliable {
				m.delays = append(m.delays, m.Now().Sub(m.start)-time.Duration(binary.BigEndian.Uint64(message.Body)))
			}
		}
		m.await("a link", time.Minute, func() bool { return p.conn != nil })
		p.conn.SetHunting(true)
		m.players = append(m.players, p)
	}
	m.SetDefault(path)
	return m
}

func (m *team) say(p *player, class Class) {
	m.send(&p.side, class, append(binary.BigEndian.AppendUint64(nil, uint64(m.Now().Sub(m.start))), make([]byte, 59)...))
}

// play has the first player send what Bloodborne's enemy owner does, and the rest what its teammates do.
func (m *team) play(frame time.Duration) {
	for n, p := range m.players {
		reliable, unreliable := 0.073, 0.2
		if n == 0 {
			reliable, unreliable = 2.14, 0.77
		}
		m.After(time.Duration(m.chance.Int64N(int64(frame))), func() {
			m.every(frame, func() bool {
				for range int(reliable + m.chance.Float64()) {
					m.say(p, Reliable)
				}
				for range int(unreliable + m.chance.Float64()) {
					m.say(p, Unreliable)
				}
				return true
			})
		})
	}
}

// The times here are simulated, so they are the same on any machine. The bytes are those of the benchmark: with IP and UDP headers, for each message delivered.
func TestATeamsDelayAndBytes(t *testing.T) {
	seeds := testsize.Pick[uint64](t, 20, 4)
	for _, test := range []struct {
		name  string
		path  simnet.Path
		p99   time.Duration
		bytes float64
	}{
		{"clean", simnet.Path{}, 50 * ms, 132},
		{"2% loss", simnet.Path{Loss: 0.02}, 53 * ms, 206},
		{"10% loss", simnet.Path{Loss: 0.1}, 59 * ms, 296},
		{"bursts", simnet.Path{BurstLoss: 0.02, BurstLength: 50 * ms}, 91 * ms, 211},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.path.Delay, test.path.Jitter, test.path.InOrder = 20*ms, 5*ms, true
			var delays []time.Duration
			var bytes, messages float64
			for seed := range seeds {
				m := newTeam(t, seed, test.path)
				m.play(time.Second / 60)
				m.Run(4 * time.Second)
				before := m.Stats()
				m.delays, m.arrived = nil, 0
				m.Run(12 * time.Second)
				bytes += float64(m.Stats().Bytes - before.Bytes + ipOverhead*(m.Stats().Sent-before.Sent))
				delays, messages = append(delays, m.delays...), messages+float64(m.arrived)
			}
			slices.Sort(delays)
			if p99 := delays[len(delays)*99/100]; p99 > test.p99 || bytes/messages > test.bytes {
				t.Errorf("p99 %v and %.0f bytes; want at most %v and %v", p99, bytes/messages, test.p99, test.bytes)
			}
		})
	}
}

// Games are 40 ms apart, so a message that waits for word of its loss takes over 80 ms.
func TestTheFirstLossOnACleanPath(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name          string
		frame, within time.Duration
	}{{"60 Hz", time.Second / 60, 97 * ms}, {"30 Hz", time.Second / 30, 100 * ms}, {"alone", 0, 48 * ms}} {
		for seed := range uint64(8) {
			m := newTeam(t, seed, clean)
			size := 150 // of a frame with reliable messages
			if test.frame > 0 {
				m.play(test.frame)
			} else {
				size = 85
				m.every(300*ms, func() bool { m.say(m.players[0], Reliable); return true })
			}
			m.Run(3100*ms + time.Duration(seed)*7*ms) // between two lone messages
			dropped := false
			m.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
				if chosen := seed%2 == 0 && from == playerAddr(1, 5000) || seed%2 == 1 && to == playerAddr(2, 5000); dropped || !chosen || len(datagram) < size {
					return true
				}
				dropped = true
				return false
			}
			m.delays = nil
			m.Run(time.Second)
			if worst := slices.Max(m.delays); !dropped || worst <= 40*ms || worst > test.within {
				t.Errorf("%s, seed %d: the lost message took %v, want over 40ms and within %v", test.name, seed, worst, test.within)
			}
		}
	}
}

// A released peer that repeats takes a slow ack for a burst of loss, and then repeats everything.
func TestAPeerThatHasNotSaidItIsPatientGetsPromptAcks(t *testing.T) {
	for _, patient := range []bool{false, true} {
		r := newRig(t, 1, clean)
		p := r.join()
		r.Run(500 * ms)
		piece := func(number byte) []byte { return []byte{pieceKind(Reliable), 3, 0, number, 'x'} }
		if patient {
			sendFrames(p.conn, []byte{kindPatient, 0})
		}
		for _, number := range []byte{0, 0, 1} {
			sendFrames(p.conn, piece(number))
		}
		before := r.host.conn.Stats().DatagramsSent
		r.Run(clean.Delay + ms)
		if prompt := r.host.conn.Stats().DatagramsSent > before; prompt == patient || len(r.host.got) != 2 {
			t.Errorf("patient %v: acknowledged at once %v, with %d messages", patient, prompt, len(r.host.got))
		}
	}
}
