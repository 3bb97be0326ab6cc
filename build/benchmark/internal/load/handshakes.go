package load

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// joinPatience is how long a known player tries to get in.
const joinPatience = 10 * time.Second

// siege is how a host fared under one flood.
type siege struct {
	quiet, loaded     crowdRound
	offered, answered float64 // a second
	// How long a known player took to get in, from a new address and from one that floods. Zero is never.
	fromNew, fromFlooding time.Duration
	lost                  int
}

// handshakes tries a small host as well as a busy one, whose quiet delay is longer.
func handshakes(ctx context.Context, o Options) error {
	o.printf("Teams' p99 inside the host under %d handshakes a second from %d addresses; %v quiet, then %[3]v from the flood's start", floodRate, floodAddresses, o.duration())
	for _, teams := range []int{3, 25} {
		for _, finishes := range []bool{false, true} {
			var s siege
			if err := withHost(ctx, o, func(g *generator) error { return s.measure(ctx, g, teams, finishes, o.duration()) }); err != nil {
				return err
			}
			kind, ratio := "bare offers", ms(s.loaded.p99)/ms(s.quiet.p99)
			if finishes {
				kind = "handshakes that finish"
			}
			o.printf("  %d teams, %s: quiet %.2f ms, flooded %.2f ms, %.2f×; target within %d×: %s", teams, kind,
				ms(s.quiet.p99), ms(s.loaded.p99), ratio, targetNeighbour, verdict(ratio <= targetNeighbour))
			o.printf("    host: %.0f%% of a core, from %.0f%%; %.0f offers and %.0f answers a second; reliable packets lost: %d", s.loaded.cpu, s.quiet.cpu, s.offered, s.answered, s.lost)
			o.printf("    a known player from a new address: %s; target gets in: %s; from a flooding address: %s",
				gotIn(s.fromNew), verdict(s.fromNew > 0), gotIn(s.fromFlooding))
		}
	}
	return nil
}

func gotIn(took time.Duration) string {
	if took == 0 {
		return fmt.Sprintf("not in after %v", joinPatience)
	}
	return fmt.Sprintf("in after %.0f ms", ms(took))
}

func (s *siege) measure(ctx context.Context, g *generator, teams int, finishes bool, window time.Duration) (err error) {
	counts, known := &tally{}, newKey()
	for range teams {
		g.addTeam(teamSize, counts)
	}
	if _, err := g.timeJoin(ctx, known, [4]byte{127, 201, 0, 1}); err != nil {
		return err
	}
	if err := g.begin(ctx); err != nil {
		return err
	}
	if s.quiet, err = g.playRound(ctx, counts, window); err != nil {
		return err
	}
	f, err := newFlood(g.host.addr, finishes)
	if err != nil {
		return err
	}
	defer f.close()
	g.eachPass = func() bool {
		g.socket.flush() // the players' datagrams do not wait for the flood's
		return f.pass()
	}
	if s.loaded, err = g.playRound(ctx, counts, window); err != nil {
		return err
	}
	s.offered = float64(f.sent) / window.Seconds()
	if s.answered = float64(f.answered) / window.Seconds(); f.answered == 0 {
		return errors.New("the host took none of the flood for an offer")
	}
	if s.fromNew, err = g.timeJoin(ctx, known, [4]byte{127, 201, 0, 2}); err != nil {
		return err
	}
	if s.fromFlooding, err = g.timeJoin(ctx, known, floodAddress(0)); err != nil {
		return err
	}
	g.eachPass = nil
	err = g.end(ctx, counts)
	s.lost = counts.lost()
	return err
}

// timeJoin has a launcher come from an address and leave again. It returns zero if it was not let in.
func (g *generator) timeJoin(ctx context.Context, key [32]byte, from [4]byte) (time.Duration, error) {
	c := g.connect(key, nil)
	if g.err != nil {
		return 0, g.err
	}
	delete(g.byAddr, c.addr)
	c.addr, g.byAddr[from] = from, c
	defer g.remove(c)
	for began := c.frameAt; time.Since(began) < joinPatience; {
		if err := g.runFor(ctx, longestNap); err != nil || c.connected {
			return max(time.Since(began), 1), err
		}
	}
	return 0, nil
}
