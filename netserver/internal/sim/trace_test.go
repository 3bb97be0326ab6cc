package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/proto/packet"
)

type notebook struct {
	lines  []string
	missed int
}

func (n *notebook) Missed(count int) { n.missed += count }

func (n *notebook) Packet(p hub.Traced) {
	n.lines = append(n.lines, fmt.Sprintf("%s %dB map %d to %v %s/%s %v", p.From, p.Size, p.Map, p.To, p.Rule, p.Where, p.LeftOut))
}

func (e *evening) trace(tracer hub.Tracer) {
	e.host.hub.SetTracer(tracer)
	e.host.port.Wake()
	e.settle()
}

func TestATraceSaysWhereAPacketStopped(t *testing.T) {
	e, book := newEvening(t, 1), &notebook{}
	e.trace(book) // before the games and the hunt exist
	team := e.hunt("Ann", "Bo", "Cy")
	ann, bo, cy := team[0], team[1], team[2]
	stand(1, ann, bo)
	stand(2, cy)
	expect := func(err error, lines ...string) {
		t.Helper()
		e.must(err)
		e.settle()
		equal(e, "the trace", strings.Join(book.lines, "\n"), strings.Join(lines, "\n"))
		book.lines = nil
	}
	data := []byte("abc")
	expect(ann.Send(movement, data), "Ann 3B map 1 to [Bo] / [{Cy another map}]")
	expect(ann.SendTo(2, movement, data), "Ann 3B map 1 to [] another map/sender [{Cy another map}]")
	expect(ann.SendTo(5, movement, data), "Ann 3B map 1 to [] not in the hunt/sender [{seat 5 not in the hunt}]")
	expect(bo.Send(fromOwner, data), "Bo 3B map 1 to [] not the owner/sender []")

	// Bo has left by the time that the host gets the packet, but Ann has not heard.
	ann.frozen = true
	stand(0, bo)
	e.must(ann.Send(eventSync, data))
	ann.frozen = false
	ann.Flush()
	expect(nil, "Ann 3B map 1 to [] another map/server [{Bo loading} {Cy another map}]")

	// Bo leaves while the packet waits for his Poll.
	stand(1, bo)
	bo.frozen = true
	expect(ann.Send(eventSync, data), "Ann 3B map 1 to [Bo] / [{Cy another map}]")
	bo.Place(3)
	bo.frozen = false
	expect(nil, "Ann 3B map 1 to [] old visit/recipient [{Bo old visit}]")

	for range 1000 {
		e.must(cy.Send(movement, data))
	}
	e.settle()
	equal(e, "drops listed", len(book.lines), packet.MaxDrops)
	equal(e, "drops counted", book.missed, 1000-packet.MaxDrops)
}

// Two evenings differ only in that one game sends packets which its SDK stops.
func TestATraceThatIsOffCostsNothing(t *testing.T) {
	bytesOnTheWire := func(stopped int, traces ...hub.Tracer) uint64 {
		e := newEvening(t, 1)
		team := e.hunt("Ann", "Bo")
		stand(1, team[0])
		stand(2, team[1])
		for _, tracer := range traces {
			e.trace(tracer)
		}
		data, before := make([]byte, 100), e.net.Stats().Bytes
		if stopped > 0 {
			allocations := testing.AllocsPerRun(stopped, func() { e.must(team[0].Send(movement, data)) })
			equal(e, "a stopped packet allocates", allocations > 0, len(traces) == 1)
		}
		e.net.Run(2 * time.Second)
		return e.net.Stats().Bytes - before
	}
	on := &notebook{}
	if idle, busy := bytesOnTheWire(0), bytesOnTheWire(100); idle != busy {
		t.Errorf("never traced: %d bytes, not %d", busy, idle)
	}
	if idle, busy := bytesOnTheWire(0, on, nil), bytesOnTheWire(100, on, nil); idle != busy {
		t.Errorf("after a trace: %d bytes, not %d", busy, idle)
	}
	if idle, busy := bytesOnTheWire(0, on), bytesOnTheWire(100, on); idle >= busy {
		t.Errorf("the measure misses even a trace that is on: %d and %d bytes", idle, busy)
	}
}
