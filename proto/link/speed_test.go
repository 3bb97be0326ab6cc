package link

import (
	"fmt"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/simnet"
)

// echoRig returns a function that plays one frame: the player sends the messages
// and the host returns them. Its buffers have already grown.
func echoRig(t testing.TB, path simnet.Path, messages ...Message) (frame func(), echoed *int) {
	r := newRig(t, 1, path)
	p := r.join()
	echoed = new(int)
	r.host.onReceived = func(c *Conn, m Message) { _ = c.Send(m.Class, nil, m.Body) }
	p.onReceived = func(*Conn, Message) { *echoed++ }
	frame = func() {
		for _, m := range messages {
			_ = p.conn.Send(m.Class, nil, m.Body)
		}
		p.port.Wake()
		r.Run(16 * ms)
	}
	for range 2000 {
		frame()
	}
	return frame, echoed
}

func TestNoAllocationInSteadyState(t *testing.T) {
	for name, path := range map[string]simnet.Path{"clean": clean, "hostile": hostile} {
		frame, echoed := echoRig(t, path,
			Message{Class: Reliable, Body: payload(0, 64)}, Message{Class: Unreliable, Body: payload(0, 64)},
			Message{Class: Unreliable, Body: payload(0, 2000)}, Message{Class: Control, Body: payload(0, 2000)},
			Message{Class: Bulk, Body: payload(0, 100)})
		before := *echoed
		if allocations := testing.AllocsPerRun(1000, frame); allocations != 0 || *echoed < before+3000 {
			t.Errorf("%s: %v allocations a frame, %d messages", name, allocations, *echoed-before)
		}
	}
}

// BenchmarkEcho is two sends and two receipts, with the simulator's own cost.
func BenchmarkEcho(b *testing.B) {
	for _, size := range []int{64, MaxGame} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			frame, _ := echoRig(b, simnet.Path{Delay: ms}, Message{Class: Reliable, Body: payload(0, size)})
			b.SetBytes(int64(2 * size))
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}

// BenchmarkIdleFlush shows that links without work cost a Flush nothing.
func BenchmarkIdleFlush(b *testing.B) {
	for _, links := range []int{1, 1000} {
		b.Run(fmt.Sprint(links), func(b *testing.B) {
			r := newRig(b, 1, clean)
			for n := range links {
				r.addPlayer(playerAddr(n, 5000))
			}
			r.Run(15 * time.Second)
			now := r.Now()
			for b.Loop() {
				r.host.Flush(now)
			}
		})
	}
}

// BenchmarkHandshake is both ends' work, with the making of their static keys.
func BenchmarkHandshake(b *testing.B) {
	for b.Loop() {
		newRig(b, 1, clean).join()
	}
}
