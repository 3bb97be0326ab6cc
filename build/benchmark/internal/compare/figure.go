package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/stats"
)

// result is what a trial or a transfer measured. Times are in ms unless they say otherwise.
type result struct {
	p50, p99 float64 // of reliable messages
	// bytes and cpu (in µs) are for each delivered message.
	bytes, cpu float64
	// delivered is in percent of all messages, the unreliable too.
	delivered float64
	// serverBusy and gamesBusy are in percent of a core.
	serverBusy, gamesBusy float64
	// late is the p99 of how long after its time a frame was sent.
	late      float64
	newOwners float64
	// lostUp and lostDown are the delays of messages whose datagram was dropped on that leg.
	lostUp, lostDown []float64

	// seconds is how long a transfer took, and infinite if it was given up.
	seconds, megabytes float64
	hits               []float64
}

// figure is one number that sums up a peer's results.
type figure struct {
	name, format string
	of           func(result) []float64
	sumUp        func(samples []float64) float64
}

func median(name, format string, of func(result) float64) *figure {
	return &figure{name, format, func(r result) []float64 { return []float64{of(r)} }, stats.Median}
}

var (
	p50        = median("p50 ms", "%.1f", func(r result) float64 { return r.p50 })
	p99        = median("p99 ms", "%.1f", func(r result) float64 { return r.p99 })
	bytesEach  = median("bytes/message", "%.1f", func(r result) float64 { return r.bytes })
	cpuEach    = median("CPU µs/message", "%.2f", func(r result) float64 { return r.cpu })
	delivered  = median("delivered", "%.1f%%", func(r result) float64 { return r.delivered })
	serverBusy = median("server busy", "%.0f%%", func(r result) float64 { return r.serverBusy })
	gamesBusy  = median("games busy", "%.0f%%", func(r result) float64 { return r.gamesBusy })
	framesLate = median("frames late, p99 ms", "%.1f", func(r result) float64 { return r.late })
	took       = median("median s", "%.1f", func(r result) float64 { return r.seconds })
	megabytes  = median("MB sent", "%.2f", func(r result) float64 { return r.megabytes })

	newOwners  = &figure{"owner changes", "%.0f", func(r result) []float64 { return []float64{r.newOwners} }, total}
	lostUp     = &figure{"lost going up, ms", "%.1f", func(r result) []float64 { return r.lostUp }, stats.Median}
	lostDown   = &figure{"lost going down, ms", "%.1f", func(r result) []float64 { return r.lostDown }, stats.Median}
	slowest    = &figure{"worst s", "%.1f", took.of, percentile(100)}
	unfinished = &figure{"given up", "%.0f", took.of, countInfinite}
	hitsP99    = &figure{"hits, p99 ms", "%.0f", func(r result) []float64 { return r.hits }, percentile(99)}
	worstHit   = &figure{"hits, worst ms", "%.0f", hitsP99.of, percentile(100)}
)

func percentile(percent int) func([]float64) float64 {
	return func(samples []float64) float64 { return stats.Percentile(samples, percent) }
}

func total(samples []float64) (sum float64) {
	for _, sample := range samples {
		sum += sample
	}
	return sum
}

func countInfinite(samples []float64) float64 {
	return float64(len(slices.DeleteFunc(samples, func(s float64) bool { return !math.IsInf(s, 1) })))
}

// text writes one of a figure's values. Only a transfer that was given up is infinite.
func (s scenario) text(format string, value float64) string {
	if math.IsInf(value, 1) {
		return fmt.Sprintf("over %.0f", s.measured.Seconds())
	}
	return fmt.Sprintf(format, value)
}
