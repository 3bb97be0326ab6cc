package sim

import (
	"encoding/binary"
	"errors"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/simnet"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestEqualSendsGoUpOnceAndKeepTheirOrder(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo", "Cy", "Di")
	for _, text := range []string{"first", "second", "first"} {
		for seat := 1; seat <= 2; seat++ {
			e.must(team[0].SendTo(seat, toWholeTeam, []byte(text)))
		}
	}
	e.settle()
	equal(e, "packets that went up", e.host.hub.Counters().Packets[packet.Passed], 3)
	for seat, want := range []string{"", "firstsecondfirst", "firstsecondfirst", ""} {
		got := ""
		for _, p := range take[*coop.Packet](team[seat]) {
			got += string(p.Data)
		}
		equal(e, "received", got, want)
	}
}

// Each member hops between two maps on a bad link, and says in every packet
// where it stood. No packet may be seen on another map, twice or out of order.
func TestPacketsStayWithTheirVisit(t *testing.T) {
	e := newEvening(t, 7)
	team := e.hunt("Ann", "Bo", "Cy")
	e.net.SetDefault(simnet.Path{Delay: 20 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.2, Duplicate: 0.05})
	received := 0
	for _, p := range team {
		var sent uint32
		var last [3][256]uint32
		p.onFrame = func() {
			if e.rand.IntN(20) == 0 {
				p.Place(1 + e.rand.Uint32N(2))
			}
			for _, channel := range []int{movement, eventSync, toWholeTeam} {
				sent++
				e.must(p.Send(channel, binary.BigEndian.AppendUint32([]byte{byte(p.Map())}, sent)))
			}
		}
		p.onEvent = func(event coop.Event) {
			got, ok := event.(*coop.Packet)
			if !ok {
				return
			}
			received++
			number, previous := binary.BigEndian.Uint32(got.Data[1:]), &last[got.From][got.Channel]
			if got.Channel == toWholeTeam {
				equal(e, "the next packet to the team", number, *previous+3)
			} else {
				equal(e, "the map that it was sent on", uint32(got.Data[0]), p.Map())
				equal(e, "where its sender is known to be", p.myHunt().Hunters[got.From].Map, p.Map())
				equal(e, "newer than the last", number > *previous, true)
			}
			*previous = number
		}
	}
	e.net.Run(30 * time.Second)
	if tally := e.host.hub.Counters().Packets; received < 5000 || tally[packet.OldVisit] == 0 {
		t.Fatalf("the run proved little: %d received, verdicts %v", received, tally)
	}
}

func TestAStalledMemberIsDroppedAndSlowsNobody(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo", "Cy")
	ann, bo, cy := team[0], team[1], team[2]
	cy.cutOff(true)
	const packets = 300
	for sent := 0; sent < packets; {
		if err := ann.Send(toWholeTeam, make([]byte, 25600)); errors.Is(err, coop.ErrBusy) {
			e.net.Run(frame)
		} else {
			e.must(err)
			sent++
		}
	}
	e.net.Run(3 * time.Second)
	equal(e, "packets at the healthy member", len(take[*coop.Packet](bo)), packets)

	take[*coop.Connected](cy)
	cy.cutOff(false)
	mentions(t, await[*coop.Connected](cy).Dropped, "behind")
	e.settle()
	equal(e, "gap", take[*coop.Gap](cy)[0].From, 0)
}

func TestSendRefusesWhatTheProfileDoes(t *testing.T) {
	e := newEvening(t, 1)
	equal(e, "outside a hunt", errors.Is(e.game("Bo").Send(movement, nil), coop.ErrNoHunt), true)
	ann := e.hunt("Ann")[0]
	equal(e, "channel 68", errors.Is(ann.Send(68, nil), coop.ErrChannel), true)
	equal(e, "25,601 bytes", errors.Is(ann.Send(movement, make([]byte, 25601)), coop.ErrTooLarge), true)
}
