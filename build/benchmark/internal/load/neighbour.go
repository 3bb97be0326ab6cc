package load

import (
	"context"
	"time"
)

const (
	targetNeighbour = 2
	// floodBatch is what a flood sends between two looks at the other players.
	floodBatch = 16
	// A stalled member's teammates each send heavySize bytes every heavyEvery,
	// which fills the host's queue for it in two seconds.
	heavySize  = 1024
	heavyEvery = 1500 * time.Microsecond
)

// mischief is something that one member of a team does.
type mischief struct {
	name string
	// begin returns the work of each pass, which reports whether it has more at once.
	begin func(t *team) func() bool
}

var mischiefs = []mischief{
	{"quiet", func(*team) func() bool { return nil }},
	{"floods packets", floodPackets},
	{"floods changes", floodChanges},
	{"floods datagrams", floodDatagrams},
	{"stalls", stall},
}

// floodPackets sends reliable packets, a datagram each, as fast as the SDK lets it.
func floodPackets(t *team) func() bool {
	p, data := t.guests()[0], make([]byte, packetSize)
	return func() bool {
		for range floodBatch {
			if p.sdk.Send(junk, data) != nil {
				return false
			}
			p.sdk.Flush()
		}
		return true
	}
}

// floodChanges keeps the host's window of requests full of flags.
func floodChanges(t *team) func() bool {
	p := t.guests()[0]
	return func() bool {
		for i := 0; i < 4*floodBatch && t.counts.unanswered < 1024; i++ {
			p.setFlag()
		}
		p.sdk.Flush()
		return false
	}
}

// floodDatagrams gets round the SDK's limit: it repeats the member's last sealed
// datagram as fast as the generator's core can.
func floodDatagrams(t *team) func() bool {
	p := t.guests()[0]
	var last []byte
	p.sent = func(datagram []byte) { last = append(last[:0], datagram...) }
	return func() bool {
		p.g.socket.flush()
		for i := 0; i < floodBatch && last != nil; i++ {
			p.write(last, p.g.host.addr)
		}
		return true
	}
}

// stall has one member stop reading, while the others send heavily.
func stall(t *team) func() bool {
	stalled, data := t.guests()[0], make([]byte, heavySize)
	stalled.deaf = true
	next := stalled.g.now
	return func() bool {
		for ; next.Before(stalled.g.now); next = next.Add(heavyEvery) {
			for _, p := range t.games {
				if p != stalled {
					p.check(p.sdk.Send(junk, data))
				}
			}
		}
		return false
	}
}

// disturbance is how the other teams fared during one mischief.
type disturbance struct {
	crowdRound
	// The mischievous team's bytes a second, both ways.
	traffic float64
}

// disturb runs each mischief in turn, by a team of its own, beside some teams that just play.
func disturb(ctx context.Context, o Options, teams int, window time.Duration) (results []disturbance, lost int, err error) {
	err = withHost(ctx, o, func(g *generator) error {
		others := &tally{}
		for range mischiefs {
			g.addTeam(teamSize, &tally{})
		}
		for range teams {
			g.addTeam(teamSize, others)
		}
		if err := g.begin(ctx); err != nil {
			return err
		}
		for i, m := range mischiefs {
			t := g.teams[i]
			for _, p := range t.games {
				p.bytesUp, p.bytesDown = 0, 0
			}
			g.eachPass = m.begin(t)
			round, err := g.playRound(ctx, others, window)
			if g.eachPass = nil; err != nil {
				return err
			}
			d := disturbance{crowdRound: round}
			for _, p := range t.games {
				d.traffic += float64(p.bytesUp+p.bytesDown) / window.Seconds()
			}
			results = append(results, d)
			if err := g.runFor(ctx, time.Second/2); err != nil {
				return err
			}
		}
		defer func() { lost = others.lost() }()
		return g.end(ctx, others)
	})
	return results, lost, err
}

// neighbour tries a small host as well as a busy one, whose quiet delay is longer.
func neighbour(ctx context.Context, o Options) error {
	window := max(o.duration()/3, 3*time.Second).Round(time.Second)
	for _, teams := range []int{3, 25} {
		o.printf("%d teams' delay inside the host while a member of another misbehaves; %d × %v", teams, o.rounds(), window)
		rounds, lost := make([][]disturbance, o.rounds()), 0
		for i := range rounds {
			results, missing, err := disturb(ctx, o, teams, window)
			if err != nil {
				return err
			}
			rounds[i], lost = results, lost+missing
		}
		o.printf("  the member        its team's MB/s  host CPU  p50 ms  p99 ms  over quiet")
		for i, m := range mischiefs {
			of := func(figure func(disturbance) float64) float64 {
				return median(rounds, func(r []disturbance) float64 { return figure(r[i]) })
			}
			ratio := median(rounds, func(r []disturbance) float64 { return ms(r[i].p99) / ms(r[0].p99) })
			outcome := ""
			if i > 0 {
				outcome = "  target within 2×: " + verdict(ratio <= targetNeighbour)
			}
			o.printf("  %-16s  %15.2f  %7.0f%%  %6.2f  %6.2f  %9.2f×%s", m.name,
				of(func(d disturbance) float64 { return d.traffic / 1e6 }), of(func(d disturbance) float64 { return d.cpu }),
				of(func(d disturbance) float64 { return ms(d.p50) }), of(func(d disturbance) float64 { return ms(d.p99) }), ratio, outcome)
		}
		o.printf("  their reliable packets lost: %d", lost)
	}
	return nil
}
