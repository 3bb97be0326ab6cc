package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/stats"
)

// figure is one of a result's numbers.
type figure struct {
	name, format string
	of           func(result) float64
}

var (
	p50        = figure{"p50 ms", "%.1f", func(r result) float64 { return r.p50 }}
	p99        = figure{"p99 ms", "%.1f", func(r result) float64 { return r.p99 }}
	bytesEach  = figure{"bytes/message", "%.1f", func(r result) float64 { return r.bytes }}
	cpuEach    = figure{"CPU µs/message", "%.2f", func(r result) float64 { return r.cpu }}
	delivered  = figure{"delivered", "%.1f%%", func(r result) float64 { return r.delivered }}
	serverBusy = figure{"server busy", "%.0f%%", func(r result) float64 { return r.serverBusy }}
	gamesBusy  = figure{"games busy", "%.0f%%", func(r result) float64 { return r.gamesBusy }}
	framesLate = figure{"frames late, p99 ms", "%.1f", func(r result) float64 { return r.late }}
)

// outcome is a scenario with its results.
type outcome struct {
	scenario
	entries []*entry
}

// entry is one peer's results.
type entry struct {
	peer   peers.Peer
	rounds []result
}

func newOutcome(s scenario, all []peers.Peer) outcome {
	out := outcome{scenario: s}
	for _, peer := range all {
		if s.link == nil || !peer.CrowdOnly && (!peer.Floor || s.link.Loss == 0) {
			out.entries = append(out.entries, &entry{peer: peer})
		}
	}
	return out
}

func (e *entry) samples(f figure) []float64 {
	var samples []float64
	for _, r := range e.rounds {
		samples = append(samples, f.of(r))
	}
	return samples
}

func (e *entry) median(f figure) float64 { return stats.Median(e.samples(f)) }

// lowest returns the named peer with the lowest median, or nil unless all of them ran.
func (out outcome) lowest(f figure, names ...string) *entry {
	named := slices.DeleteFunc(slices.Clone(out.entries), func(e *entry) bool { return !slices.Contains(names, e.peer.Name) })
	if len(named) < len(names) {
		return nil
	}
	return slices.MinFunc(named, func(a, b *entry) int { return cmp.Compare(a.median(f), b.median(f)) })
}

func (out outcome) print(w io.Writer) {
	// The leading figures come with their range over the rounds, and Lamplight's ratio to them.
	leading, others := []figure{p99, bytesEach}, []figure{p50, delivered, framesLate}
	if out.link == nil {
		leading, others = []figure{cpuEach}, []figure{serverBusy, gamesBusy, p99, delivered, framesLate}
	}
	fmt.Fprintf(w, "\n== %s: %s\n", out.name, out.title)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, f := range leading {
		fmt.Fprintf(table, "\t%s (range)\tours ÷ theirs", f.name)
	}
	for _, f := range others {
		fmt.Fprintf(table, "\t%s", f.name)
	}
	for _, e := range out.entries {
		fmt.Fprintf(table, "\n%s", e.peer.Name)
		for _, f := range leading {
			samples := e.samples(f)
			fmt.Fprintf(table, "\t"+f.format+" ("+f.format+" to "+f.format+")\t", e.median(f), slices.Min(samples), slices.Max(samples))
			if ours := out.lowest(f, peers.Lamplight); ours != nil && ours != e {
				fmt.Fprintf(table, "%.2f", ours.median(f)/e.median(f))
			}
		}
		for _, f := range others {
			fmt.Fprintf(table, "\t"+f.format, e.median(f))
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush()
	for _, t := range out.targets {
		fmt.Fprintln(w, out.verdict(t))
	}
}

func (out outcome) verdict(t target) string {
	ours, theirs := out.lowest(t.figure, peers.Lamplight), out.lowest(t.figure, t.peers...)
	if ours == nil || theirs == nil {
		return t.figure.name + ": not judged, since a peer was left out"
	}
	ratio, word := ours.median(t.figure)/theirs.median(t.figure), "MISSED"
	if ratio <= t.atMost {
		word = "met"
	}
	return fmt.Sprintf("%s: %.3f of %s's, target at most %g: %s", t.figure.name, ratio, theirs.peer.Name, t.atMost, word)
}
