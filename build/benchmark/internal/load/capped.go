package load

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	cappedBits     = 256_000
	cappedDistance = 20 * time.Millisecond
	targetHit      = 2*2*cappedDistance + 75*time.Millisecond
	// stormRatio is the bytes sent, over those needed, that count as a resend storm.
	stormRatio = 1.25
	// hitEvery is no whole number of frames, so that hits meet every phase of one.
	hitEvery   = 210 * time.Millisecond
	worldFlags = 250_000
	worldKills = 8192
)

// cappedQueues are a router with a short queue, and one with a bloated one.
var cappedQueues = []time.Duration{100 * time.Millisecond, time.Second}

// fetch is a team in which two members ask for the same snapshot while they play.
// The one on a free link shows how many bytes the slow one needed.
type fetch struct {
	owner, slow, free *game

	began        time.Time
	took         time.Duration
	sent, needed int
	dropped      int
	// deferred is how many portraits the free member has got that wait behind the
	// slow one's snapshot.
	deferred int
	// hits are when each was dealt. Its damage is its index, past the ordinary 1.
	hits     []time.Time
	awaited  int
	to, from delays
}

func largeWorld() *coop.Progress {
	world := &coop.Progress{}
	for i := range uint32(worldFlags - 1000) { // play adds some
		world.Flags = append(world.Flags, 2*firstFlag+i*61)
	}
	for i := range uint32(worldKills) {
		world.Kills = append(world.Kills, coop.Kill{Map: 2 + i/256, Enemy: 1000 + i})
	}
	return world
}

func (f *fetch) start() {
	f.began, f.hits = f.slow.g.now, make([]time.Time, 2)
	f.slow.bytesDown, f.free.bytesDown, f.slow.down.dropped = 0, 0, 0
	f.free.sdk.Snapshot(0)
	request := f.slow.sdk.Snapshot(0)
	f.owner.watch = func(event coop.Event, arrived time.Time) { f.timeHit(&f.from, f.owner, f.slow, event, arrived) }
	f.free.watch = func(event coop.Event, _ time.Time) {
		if _, ok := event.(*coop.PortraitChanged); ok {
			f.deferred++
		}
	}
	f.slow.watch = func(event coop.Event, arrived time.Time) {
		if _, ok := event.(*coop.PortraitChanged); ok {
			f.deferred--
		}
		f.timeHit(&f.to, f.slow, f.owner, event, arrived)
		if done, ok := event.(*coop.Done); ok && done.Request == request {
			if done.Err != nil || len(done.World.Flags()) < worldFlags/2 {
				f.slow.g.err = errors.Join(errors.New("the snapshot is not of the large world"), done.Err)
			}
			f.took, f.dropped = arrived.Sub(f.began), f.slow.down.dropped
			f.sent, f.needed = f.slow.bytesDown, f.free.bytesDown-f.deferred*portraitSize
		}
	}
}

// strike has both ends deal a hit in both ways: as a packet, and to the world.
func (f *fetch) strike() {
	for _, p := range []*game{f.owner, f.slow} {
		p.send(hitOnPlayer)
		p.hit(uint32(len(f.hits)))
		p.sdk.Flush()
		f.hits, f.awaited = append(f.hits, p.g.now), f.awaited+2
	}
}

func (f *fetch) timeHit(into *delays, at, by *game, event coop.Event, arrived time.Time) {
	switch e := event.(type) {
	case *coop.Packet:
		if e.Channel == hitOnPlayer && at.team.bySeat[e.From] == by {
			into.add(at.delay(e, arrived))
			f.awaited--
		}
	case *coop.EnemyChanged:
		if e.Damage > 1 && at.team.bySeat[e.By] == by {
			into.add(arrived.Sub(f.hits[e.Damage]))
			f.awaited--
		}
	}
}

// capped plays its rounds side by side, as teams.
func capped(ctx context.Context, o Options) error {
	o.printf("A snapshot of %d flags and %d kills during play, at %d kbit/s and %v each way; %d teams for each queue",
		worldFlags, worldKills, cappedBits/1000, cappedDistance, o.rounds())
	return withHost(ctx, o, func(g *generator) error {
		world := largeWorld()
		for i := range len(cappedQueues) * o.rounds() {
			t := g.addTeam(teamSize, &tally{})
			t.progress = world
			t.games[teamSize-1].shape(cappedBits, cappedQueues[i/o.rounds()], cappedDistance)
		}
		if err := g.begin(ctx); err != nil {
			return err
		}
		var fetches []*fetch
		for _, t := range g.teams {
			f := &fetch{owner: t.owner(), slow: t.games[teamSize-1], free: t.guests()[0]}
			if f.owner == f.slow {
				return errors.New("the slow member was first on the map")
			}
			fetches = append(fetches, f)
		}
		if err := g.runFetches(ctx, fetches); err != nil {
			return err
		}
		for i, queue := range cappedQueues {
			reportFetches(o, queue, fetches[i*o.rounds():][:o.rounds()])
		}
		return nil
	})
}

func (g *generator) runFetches(ctx context.Context, fetches []*fetch) error {
	var next time.Time
	g.eachPass = func() bool {
		if g.now.After(next) {
			next = g.now.Add(hitEvery)
			for _, f := range fetches {
				if !f.began.IsZero() && f.took == 0 {
					f.strike()
				}
			}
		}
		return false
	}
	for _, f := range fetches {
		f.start()
		if err := g.runFor(ctx, hitEvery); err != nil { // one free snapshot at a time
			return err
		}
	}
	return g.runUntil(ctx, func() bool {
		return !slices.ContainsFunc(fetches, func(f *fetch) bool { return f.took == 0 || f.awaited > 0 })
	})
}

func reportFetches(o Options, queue time.Duration, fetches []*fetch) {
	ratio := median(fetches, func(f *fetch) float64 { return float64(f.sent) / float64(f.needed) })
	o.printf("  queue of %v: took %.1f s; %d datagrams dropped", queue,
		median(fetches, func(f *fetch) float64 { return f.took.Seconds() }), median(fetches, func(f *fetch) int { return f.dropped }))
	o.printf("    sent %d KB, needed %d KB: %.2f×; target under %.2f×: %s", median(fetches, func(f *fetch) int { return f.sent })/1000,
		median(fetches, func(f *fetch) int { return f.needed })/1000, ratio, stormRatio, verdict(ratio < stormRatio))
	report := func(way string, hits func(*fetch) *delays) {
		at := func(q float64) time.Duration {
			return median(fetches, func(f *fetch) time.Duration { return hits(f).quantile(q) })
		}
		var worst time.Duration
		count := 0
		for _, f := range fetches {
			worst, count = max(worst, hits(f).worst), count+hits(f).count
		}
		o.printf("    hits %s it: p50 %.0f ms, p90 %.0f ms, worst of all %d %.0f ms; target within %v: %s", way, ms(at(0.5)), ms(at(0.9)),
			count, ms(worst), targetHit, verdict(worst <= targetHit))
	}
	report("to", func(f *fetch) *delays { return &f.to })
	report("from", func(f *fetch) *delays { return &f.from })
}
