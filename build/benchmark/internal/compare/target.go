package compare

import (
	"fmt"
	"math"
	"slices"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

// target holds a figure of Lamplight's to a multiple of the lowest among some peers, or of
// its own median in another scenario. With neither, atMost is in the figure's unit.
type target struct {
	figure *figure
	atMost float64
	peers  []string
	own    string
}

func limit(f *figure, atMost float64) target { return target{figure: f, atMost: atMost} }

func ratio(f *figure, atMost float64, among []string) target {
	return target{figure: f, atMost: atMost, peers: among}
}

// lead is against the best of all peers.
func lead(f *figure, atMost float64) target { return ratio(f, atMost, rivals) }

// verdict judges a target of out's, which is one of all.
func (t target) verdict(out outcome, all []outcome) string {
	ours := out.lowest(t.figure, peers.Lamplight)
	if ours == nil {
		return t.figure.name + ": not judged, since Lamplight was left out"
	}
	value := ours.value(t.figure)
	if t.own == "" && t.peers == nil {
		return t.judge(value, out.text(t.figure.format, value))
	}
	base, whose := t.base(out, all)
	if whose == "" {
		return t.figure.name + ": not judged, since what it is compared with was left out"
	}
	if math.IsInf(value, 1) {
		return t.judge(value, out.text(t.figure.format, value))
	}
	// A peer that was given up took at least that long.
	if math.IsInf(base, 1) {
		base = out.measured.Seconds()
		return t.judge(value/base, fmt.Sprintf("under %.3f of %s's", value/base, whose))
	}
	line := t.judge(value/base, fmt.Sprintf("%.3f of %s's", value/base, whose))
	if whose == peers.KCP11 || whose == peers.KCP22 {
		next := out.lowest(t.figure, resending...)
		line += fmt.Sprintf(" (%.3f of %s's, the best without FEC)", value/next.value(t.figure), next.peer.Name)
	}
	return line
}

// base returns what a target's figure is divided by, and whose it is, or no name if it was not measured.
func (t target) base(out outcome, all []outcome) (float64, string) {
	if i := slices.IndexFunc(all, func(other outcome) bool { return other.name == t.own }); i >= 0 {
		return all[i].lowest(took, peers.Lamplight).value(took), t.own
	}
	if theirs := out.lowest(t.figure, t.peers...); theirs != nil {
		return theirs.value(t.figure), theirs.peer.Name
	}
	return 0, ""
}

func (t target) judge(value float64, text string) string {
	word := "MISSED"
	if value <= t.atMost {
		word = "met"
	}
	return fmt.Sprintf("%s: %s, target at most %g: %s", t.figure.name, text, t.atMost, word)
}
