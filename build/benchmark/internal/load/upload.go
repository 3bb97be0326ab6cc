package load

import (
	"context"
	"time"
)

// targetUpload is in KB a second.
const targetUpload = 10

// upload plays its rounds side by side, as teams, for a whole number of portraits.
func upload(ctx context.Context, o Options) error {
	window := (o.duration() + portraitEvery - time.Nanosecond).Truncate(portraitEvery)
	sizes := []int{2, teamSize}
	o.printf("KB a second at %d frames a second, with IP and UDP headers; %d teams of each size for %v", frameRate, o.rounds(), window)
	return withHost(ctx, o, func(g *generator) error {
		teams := map[int][]*team{}
		for _, size := range sizes {
			for range o.rounds() {
				teams[size] = append(teams[size], g.addTeam(size, &tally{}))
			}
		}
		if err := g.begin(ctx); err != nil {
			return err
		}
		for _, c := range g.clients {
			c.bytesUp, c.bytesDown = 0, 0
		}
		if err := g.runFor(ctx, window); err != nil {
			return err
		}
		o.printf("  players  owner up  its launcher up  teammate up  teammate down")
		for _, size := range sizes {
			rate := func(bytes func(*team) int) float64 {
				return float64(median(teams[size], bytes)) / 1000 / window.Seconds()
			}
			owner := rate(func(t *team) int { return t.owner().bytesUp })
			o.printf("  %7d  %8.2f  %15.2f  %11.2f  %13.2f  target under %d: %s", size, owner,
				rate(func(t *team) int { return t.owner().launcher.bytesUp }),
				rate(func(t *team) int { return t.guests()[0].bytesUp }),
				rate(func(t *team) int { return t.guests()[0].bytesDown }),
				targetUpload, verdict(owner < targetUpload))
		}
		return nil
	})
}
