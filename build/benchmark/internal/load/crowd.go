package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"
)

const (
	targetDelay  = 5 * time.Millisecond
	targetMemory = 150 // MB
	// crowdRounds of the usual length make a minute, which has flushes and backups in it.
	crowdRounds = 6
	// mostPlayers, with their launchers and visitors, fill a host's 8,192 links.
	mostPlayers = 3900
	// Each second one visitor comes for every visitorsPer players, and stays for visitFor.
	visitorsPer = 100
	visitFor    = 5 * time.Second
	// lateLimit is the p99 of the frames' lateness at which the generator no longer
	// offers an even load.
	lateLimit = 5 * time.Millisecond
)

// crowdRound is one stretch of play.
type crowdRound struct {
	p50, p99, worst, late time.Duration
	cpu, ownCPU, packets  float64
}

// crowdResult has one round, and counts for the whole run.
type crowdResult struct {
	crowdRound
	counts                  tally
	visitors                int
	memory                  float64
	overflows, ownOverflows int
}

func (r *crowdResult) lossless() bool {
	return r.counts.lost() == 0 && r.counts.upsets == 0 && r.counts.unanswered == 0
}

func (r *crowdResult) held() bool { return r.lossless() && r.p99 < targetDelay }

func (r *crowdResult) generatorLagged() bool { return r.late > lateLimit || r.ownOverflows > 0 }

// visit has new players open a launcher, look at the lobby and leave.
func (g *generator) visit(every time.Duration, admitted *int) {
	var present []*client
	next := g.now
	g.eachPass = func() bool {
		if g.now.Before(next) {
			return false
		}
		next = next.Add(every)
		if present = append(present, g.connect(newKey(), nil)); len(present) > int(visitFor/every) {
			if present[0].connected {
				*admitted++
			}
			g.remove(present[0])
			present = present[1:]
		}
		return false
	}
}

func (g *generator) playRound(ctx context.Context, counts *tally, d time.Duration) (r crowdRound, err error) {
	counts.delays, g.late = delays{}, delays{}
	r.cpu, err = cpuDuring(g.host.cmd.Process.Pid, func() (err error) {
		r.ownCPU, err = cpuDuring(os.Getpid(), func() error { return g.runFor(ctx, d) })
		return err
	})
	r.p50, r.p99, r.worst = counts.delays.quantile(0.5), counts.delays.quantile(0.99), counts.delays.worst
	r.late, r.packets = g.late.quantile(0.99), float64(counts.delays.count)/d.Seconds()
	if err == nil && r.packets == 0 {
		err = errors.New("the host relayed nothing")
	}
	return r, err
}

func measureCrowd(ctx context.Context, o Options, players int, d time.Duration) (*crowdResult, error) {
	r := &crowdResult{}
	o.heap = crowdHeap
	return r, withHost(ctx, o, func(g *generator) (err error) {
		for range players / teamSize {
			g.addTeam(teamSize, &r.counts)
		}
		if err := g.begin(ctx); err != nil {
			return err
		}
		g.visit(time.Second*visitorsPer/time.Duration(players), &r.visitors)
		if r.crowdRound, err = g.playRound(ctx, &r.counts, d); err != nil {
			return err
		}
		if err := g.end(ctx, &r.counts); err != nil {
			return err
		}
		r.overflows, _ = udpPort(g.host.addr.Port())
		r.ownOverflows, _ = udpPort(g.socket.port)
		r.memory, err = peakMemory(g.host.cmd.Process.Pid)
		return err
	})
}

func crowdHundred(ctx context.Context, o Options) error { return crowd(ctx, o, 100) }

func crowdLean(ctx context.Context, o Options) error {
	o.lean = true
	return crowdThousand(ctx, o)
}

func crowdThousand(ctx context.Context, o Options) error {
	text := os.Getenv("BENCH_PLAYERS")
	if text == "" {
		return crowd(ctx, o, 1000)
	}
	players, err := strconv.Atoi(text)
	if err != nil || players < teamSize || players > mostPlayers || players%teamSize != 0 {
		return fmt.Errorf("BENCH_PLAYERS must be a multiple of %d, up to %d", teamSize, mostPlayers)
	}
	return crowd(ctx, o, players)
}

func crowd(ctx context.Context, o Options, players int) error {
	// The rounds are played as one, so that no stall can hide in a round that a median leaves out.
	d := crowdRounds * o.duration()
	each := "a game, a launcher and a portrait"
	if o.lean {
		each = "a game alone"
	}
	o.printf("%d players, each with %s; host on one core; one round of %v", players, each, d)
	r, err := measureCrowd(ctx, o, players, d)
	if err != nil {
		return err
	}
	c := &r.counts
	o.printf("  load: %.0f packets delivered a second; %d world changes; %d visitors came and went", r.packets, c.changes, r.visitors)
	o.printf("  reliable packets lost: %d of %d; changes unanswered: %d; refusals, gaps and outages: %d; target none: %s",
		c.lost(), c.expected, c.unanswered, c.upsets, verdict(r.lossless()))
	o.printf("  inside the host: p50 %.2f ms, p99 %.2f ms, worst %.1f ms; target p99 under %v: %s",
		ms(r.p50), ms(r.p99), ms(r.worst), targetDelay, verdict(r.p99 < targetDelay))
	o.printf("  peak memory: %.0f MB; target under %d MB: %s", r.memory, targetMemory, verdict(r.memory < targetMemory))
	o.printf("  host: %.1f%% of a core; %d datagrams overflowed its socket", r.cpu, r.overflows)
	o.printf("  generator: %.0f%% of a core; %d datagrams overflowed its socket; p99 of frames %.1f ms late", r.ownCPU, r.ownOverflows, ms(r.late))
	if r.generatorLagged() {
		o.printf("  The generator fell behind and sent in bunches, so the host may be better than this.")
	}
	return nil
}

// crowdMax climbs by 500 players until a crowd is not held, then halves the gap.
func crowdMax(ctx context.Context, o Options) error {
	const climb, finest = 500, 100
	o.printf("The largest crowd with nothing lost and p99 under %v; %v each", targetDelay, o.duration())
	o.printf("  players  p99 ms   lost  host CPU    MB  generator CPU  frames late, ms")
	held, failed, limit := 0, mostPlayers+finest, "the host's number of links"
	for players := 1000; failed-held > finest; players = min(held+climb, (held+failed)/2/finest*finest) {
		r, err := measureCrowd(ctx, o, players, o.duration())
		if errors.Is(err, errTimeout) {
			o.printf("  %7d  did not gather", players)
			failed, limit = players, "gathering the teams"
			continue
		} else if err != nil {
			return err
		}
		o.printf("  %7d  %6.2f  %5d  %7.0f%%  %4.0f  %12.0f%%  %15.1f", players, ms(r.p99), r.counts.lost(), r.cpu, r.memory, r.ownCPU, ms(r.late))
		switch {
		case r.held() && r.late < frameTime && r.ownOverflows == 0: // it got the whole load, if in bunches
			held = players
		case r.generatorLagged():
			failed, limit = players, "the host or the generator, which fell behind"
		default:
			failed, limit = players, "the host"
		}
	}
	o.printf("  largest held: %d players; the limit was %s", held, limit)
	return nil
}
