package compare

import (
	"bytes"
	"fmt"
	"html"
	"slices"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

const (
	columns     = 3
	margin      = 20
	panelWidth  = 290
	panelHeight = 196
	nameWidth   = 82
	longestBar  = 150
	rowHeight   = 23
)

// The chart paints its own ground, so it can be read even where a page's colours are not the system's.
const chartStyle = `<style>
text { font: 13px system-ui, sans-serif; fill: #22262b }
.title { font-size: 14px; font-weight: 600 } .unit { font-size: 12px; fill: #5a626c }
.ground { fill: #fbfaf7; stroke: #d8d6d0 } .theirs { fill: #98a1ac } .ours { fill: #d27d0c }
@media (prefers-color-scheme: dark) {
  text { fill: #e8e6e1 } .unit { fill: #a3abb5 }
  .ground { fill: #191c21; stroke: #383d45 } .theirs { fill: #687280 } .ours { fill: #f0a93c }
}
</style>`

// panel is a bar for each peer, from zero on a scale of its own.
type panel struct {
	outcome
	figure       figure
	unit, format string
}

// chart draws the medians as SVG: delays first, then what they cost.
func chart(outcomes []outcome) []byte {
	var delays, costs []panel
	for _, out := range outcomes {
		if out.link == nil {
			costs = append(costs, panel{out, cpuEach, "Server CPU per delivered message, µs", "%.1f"})
			continue
		}
		delays = append(delays, panel{out, p99, "p99 of reliable messages, ms", "%.0f"})
		costs = append(costs, panel{out, bytesEach, "Bytes per delivered message", "%.0f"})
	}
	panels := slices.Concat(delays, costs)
	width := 2*margin + columns*panelWidth
	height := 2*margin + (len(panels)+columns-1)/columns*panelHeight

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n", width, height)
	fmt.Fprintf(&svg, "<title>Lamplight beside its peers</title>\n%s\n", chartStyle)
	fmt.Fprintf(&svg, `<rect class="ground" x="0.5" y="0.5" width="%d" height="%d" rx="8"/>`+"\n", width-1, height-1)
	for i, p := range panels {
		p.draw(&svg, margin+i%columns*panelWidth, margin+i/columns*panelHeight)
	}
	label(&svg, "unit", margin, height-margin+4, "Medians over the rounds. Shorter is better. Each panel has its own scale, from zero.")
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

func (p panel) draw(svg *bytes.Buffer, x, y int) {
	label(svg, "title", x, y+12, p.title)
	label(svg, "unit", x, y+29, p.unit)
	var most float64
	for _, e := range p.entries {
		most = max(most, e.median(p.figure))
	}
	for i, e := range p.entries {
		top, class := y+40+i*rowHeight, "theirs"
		if e.peer.Name == peers.Lamplight {
			class = "ours"
		}
		length := longestBar * e.median(p.figure) / most
		label(svg, "name", x, top+13, e.peer.Name)
		fmt.Fprintf(svg, `<rect class="%s" x="%d" y="%d" width="%.1f" height="17" rx="2"/>`+"\n", class, x+nameWidth, top, length)
		label(svg, "value", x+nameWidth+int(length)+6, top+13, fmt.Sprintf(p.format, e.median(p.figure)))
	}
}

func label(svg *bytes.Buffer, class string, x, y int, text string) {
	fmt.Fprintf(svg, `<text class="%s" x="%d" y="%d">%s</text>`+"\n", class, x, y, html.EscapeString(text))
}
