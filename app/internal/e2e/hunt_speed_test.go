package e2e

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

// packetEvery is finer than a frame, so that it adds little to a measured wait.
const packetEvery = 5 * time.Millisecond

// report replaces ns/op, which would count the setting up, with the median and the worst of times.
func report(b *testing.B, what string, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, what+"-median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, what+"-worst-ms")
}

// stream has a member send numbered packets until the benchmark ends, and returns their count.
func stream(b *testing.B, member *rig.Console) *atomic.Int64 {
	var sent atomic.Int64
	var sender sync.WaitGroup
	sender.Go(func() {
		for tick := time.Tick(packetEvery); b.Context().Err() == nil; <-tick {
			member.Send(numbered(sent.Add(1)))
		}
	})
	b.Cleanup(sender.Wait)
	return &sent
}

func BenchmarkSuccessor(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		server := rig.Serve(b)
		ann, bo, cy := fight(b, server)
		ann.OK("hp 8 100") // She is heard just before she dies, which is the slowest case.
		killed := time.Now()
		ann.Kill()
		awaitOwner(bo, "Bo")
		times = append(times, time.Since(killed))
		bo.Kill()
		cy.Kill()
		server.Kill()
	}
	report(b, "named", times)
}

// After a short outage the games have yet to notice it; after a long one they are already calling.
func BenchmarkServerBack(b *testing.B) {
	for _, outage := range []time.Duration{0, 3 * time.Second} {
		b.Run("outage="+outage.String(), func(b *testing.B) {
			server := rig.Serve(b)
			ann, bo, _ := fight(b, server)
			sent := stream(b, ann)
			bo.Await("packet")
			var times []time.Duration
			for b.Loop() {
				server.Kill()
				before := sent.Load()
				time.Sleep(outage)
				server.Restart()
				back := time.Now()
				bo.AwaitMatch("packet", func(e rig.Event) bool { return numberOf(e) > before })
				times = append(times, time.Since(back))
			}
			report(b, "packet", times)
		})
	}
}
