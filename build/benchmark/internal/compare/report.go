package compare

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

// outcome is a scenario with its results.
type outcome struct {
	scenario
	entries []*entry
}

// entry is one peer's results: one for each round, or for each transfer.
type entry struct {
	peer    peers.Peer
	results []result
}

func newOutcome(s scenario, all []peers.Peer) outcome {
	out := outcome{scenario: s}
	for _, peer := range all {
		if slices.Contains(s.peers, peer.Name) {
			out.entries = append(out.entries, &entry{peer: peer})
		}
	}
	return out
}

func (e *entry) samples(f *figure) []float64 {
	var samples []float64
	for _, r := range e.results {
		samples = append(samples, f.of(r)...)
	}
	return samples
}

func (e *entry) value(f *figure) float64 { return f.sumUp(e.samples(f)) }

// lowest returns the named peer with the lowest value, or nil unless all of them ran.
func (out outcome) lowest(f *figure, names ...string) *entry {
	named := slices.DeleteFunc(slices.Clone(out.entries), func(e *entry) bool { return !slices.Contains(names, e.peer.Name) })
	if len(named) == 0 || len(named) < len(names) {
		return nil
	}
	return slices.MinFunc(named, func(a, b *entry) int { return cmp.Compare(a.value(f), b.value(f)) })
}

// print writes out's table and verdicts. It is one of all.
func (out outcome) print(w io.Writer, all []outcome) {
	fmt.Fprintf(w, "\n== %s: %s\n", out.name, out.title)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, f := range out.kind.leading {
		fmt.Fprintf(table, "\t%s (range)\tours ÷ theirs", f.name)
	}
	for _, f := range out.kind.others {
		fmt.Fprintf(table, "\t%s", f.name)
	}
	for _, e := range out.entries {
		fmt.Fprintf(table, "\n%s", e.peer.Name)
		for _, f := range out.kind.leading {
			samples, value := e.samples(f), e.value(f)
			fmt.Fprintf(table, "\t%s (%s to %s)\t", out.text(f.format, value), out.text(f.format, slices.Min(samples)), out.text(f.format, slices.Max(samples)))
			if ours := out.lowest(f, peers.Lamplight); ours != nil && ours != e && !math.IsInf(value+ours.value(f), 1) {
				fmt.Fprintf(table, "%.2f", ours.value(f)/value)
			}
		}
		for _, f := range out.kind.others {
			if fmt.Fprint(table, "\t"); f != newOwners || e.peer.Name == peers.Lamplight { // a relay has no owners
				fmt.Fprintf(table, f.format, e.value(f))
			}
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush()
	for _, t := range out.targets {
		fmt.Fprintln(w, t.verdict(out, all))
	}
}
