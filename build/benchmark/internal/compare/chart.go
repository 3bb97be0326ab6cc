package compare

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

const (
	columns       = 3
	margin        = 20
	headingHeight = 34
	panelWidth    = 290
	titleHeight   = 22
	panelGap      = 16
	nameWidth     = 98
	longestBar    = 124
	rowHeight     = 20
)

// The chart paints its own ground, so it can be read even where a page's colours are not the system's.
const chartStyle = `<style>
text { font: 13px system-ui, sans-serif; fill: #22262b }
.heading { font-size: 16px; font-weight: 700 } .title { font-weight: 600 } .unit { font-size: 12px; fill: #5a626c }
.ground { fill: #fbfaf7; stroke: #d8d6d0 } .theirs { fill: #98a1ac } .ours { fill: #d27d0c }
@media (prefers-color-scheme: dark) {
  text { fill: #e8e6e1 } .unit { fill: #a3abb5 }
  .ground { fill: #191c21; stroke: #383d45 } .theirs { fill: #687280 } .ours { fill: #f0a93c }
}
</style>`

// section is a heading over panels in one unit.
type section struct {
	heading, format string
	panels          []panel
}

// panel is a bar for each peer, from zero on a scale of its own.
type panel struct {
	outcome
	figure *figure
	suffix string
}

// sections puts delays first, then what they cost.
func sections(outcomes []outcome) []section {
	of := func(k *kind, f *figure, suffix string) (panels []panel) {
		for _, out := range outcomes {
			if out.kind == k {
				panels = append(panels, panel{out, f, suffix})
			}
		}
		return panels
	}
	return slices.DeleteFunc([]section{
		{"Delay of reliable messages: p99, in ms", "%.0f", of(play, p99, "")},
		{"The first loss on a clean 40 ms path: that message's delay, in ms", "%.0f",
			slices.Concat(of(firstLoss, lostUp, ", uplink"), of(firstLoss, lostDown, ", downlink"))},
		{fmt.Sprintf("A %g MB world, by round trip: seconds", worldSize/1e6), "%.1f", of(transfer, took, "")},
		{"Bytes for each delivered message", "%.0f", of(play, bytesEach, "")},
		{"The server's CPU time for each delivered message, in µs", "%.1f", of(crowd, cpuEach, "")},
	}, func(s section) bool { return len(s.panels) == 0 })
}

// chart draws the medians as SVG.
func chart(outcomes []outcome) []byte {
	var body bytes.Buffer
	y := margin
	for _, s := range sections(outcomes) {
		y = s.draw(&body, y)
	}
	label(&body, "unit", margin, y+4, "Medians. Shorter is better. Each panel has its own scale, from zero.")
	width, height := 2*margin+columns*panelWidth, y+margin

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n", width, height)
	fmt.Fprintf(&svg, "<title>Lamplight beside its peers</title>\n%s\n", chartStyle)
	fmt.Fprintf(&svg, `<rect class="ground" x="0.5" y="0.5" width="%d" height="%d" rx="8"/>`+"\n", width-1, height-1)
	fmt.Fprintf(&svg, "%s</svg>\n", body.Bytes())
	return svg.Bytes()
}

// draw returns where the section ends.
func (s section) draw(svg *bytes.Buffer, y int) int {
	label(svg, "heading", margin, y+14, s.heading)
	fmt.Fprintf(svg, `<path class="ground" d="M%d %d.5h%d"/>`+"\n", margin, y+22, columns*panelWidth)
	y += headingHeight
	for row := range slices.Chunk(s.panels, columns) {
		bars := 0
		for i, p := range row {
			p.draw(svg, margin+i*panelWidth, y, s.format)
			bars = max(bars, len(p.entries))
		}
		y += titleHeight + bars*rowHeight + panelGap
	}
	return y
}

func (p panel) draw(svg *bytes.Buffer, x, y int, format string) {
	label(svg, "title", x, y+12, p.title+p.suffix)
	// A transfer that was given up is drawn as far as it was waited for.
	drawn := func(e *entry) float64 {
		if value := e.value(p.figure); !math.IsInf(value, 1) {
			return value
		}
		return p.measured.Seconds()
	}
	var most float64
	for _, e := range p.entries {
		most = max(most, drawn(e))
	}
	for i, e := range p.entries {
		top, class := y+titleHeight+i*rowHeight, "theirs"
		if e.peer.Name == peers.Lamplight {
			class = "ours"
		}
		length := longestBar * drawn(e) / most
		label(svg, "name", x, top+12, e.peer.Name)
		fmt.Fprintf(svg, `<rect class="%s" x="%d" y="%d" width="%.1f" height="15" rx="2"/>`+"\n", class, x+nameWidth, top, length)
		label(svg, "value", x+nameWidth+int(length)+6, top+12, p.text(format, e.value(p.figure)))
	}
}

func label(svg *bytes.Buffer, class string, x, y int, text string) {
	fmt.Fprintf(svg, `<text class="%s" x="%d" y="%d">%s</text>`+"\n", class, x, y, html.EscapeString(text))
}
