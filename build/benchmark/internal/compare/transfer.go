package compare

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// hitEvery is in frames.
const hitEvery = 10

// download is one transfer of a world to a team's second player, who alone is behind the proxy.
type download struct {
	host   *host
	team   int
	link   proxy.Impairment
	seed   uint64
	giveUp time.Duration

	tally *tally
	owner peers.Client
	fetch peers.Fetch
}

func (d *download) player(seat int) (peers.Player, error) {
	return d.host.player(d.team*workload.TeamSize+seat, func(data []byte) { d.tally.receive(seat, data) })
}

// offer puts a world at the server. Call close even if it fails.
func (d *download) offer(ctx context.Context, size int) error {
	ctx, cancel := context.WithTimeout(ctx, joinWithin)
	defer cancel()
	d.tally = newTally(workload.TeamSize)
	owner, err := d.player(0)
	if err != nil {
		return err
	}
	joiner, err := d.player(1)
	if err != nil {
		return err
	}
	d.owner, d.fetch, err = d.host.peer.Offer(ctx, owner, joiner, size)
	return err
}

func (d *download) close() {
	if d.owner != nil {
		d.owner.Close()
	}
}

// run has the second player connect and fetch the world. The path loses from the handshake on.
func (d *download) run(ctx context.Context) (result, error) {
	ctx, cancel := context.WithTimeout(ctx, joinWithin+d.giveUp)
	defer cancel()
	player, err := d.player(1)
	if err != nil {
		return result{}, err
	}
	path := proxy.New(d.host.address, d.link, d.seed)
	defer path.Close()
	link, err := path.Link(addressOf(player))
	if err != nil {
		return result{}, err
	}
	player.Server = link.Address
	path.BeginLoss()
	joiner, world, err := d.fetch(ctx, player)
	if joiner != nil {
		defer joiner.Close()
	}
	if err != nil {
		return result{}, err
	}
	seconds, err := d.trade(ctx, []peers.Client{d.owner, joiner}, world)
	if err != nil {
		return result{}, err
	}
	measured := result{seconds: seconds, megabytes: float64(path.Bytes()) / 1e6}
	if err := d.tally.drain(ctx); err != nil {
		return result{}, err
	}
	d.tally.mu.Lock()
	defer d.tally.mu.Unlock()
	measured.hits = d.tally.delays
	return measured, nil
}

// trade has two players hit each other until the world has arrived, and returns how many seconds that took.
func (d *download) trade(ctx context.Context, players []peers.Client, world peers.Download) (float64, error) {
	frames := time.NewTicker(workload.FrameTime)
	defer frames.Stop()
	var data [workload.MessageSize]byte
	for frame := 0; time.Since(world.Asked) < d.giveUp; frame++ {
		for seat, player := range players {
			if frame%hitEvery == 0 && world.Playing() {
				hit := workload.Hit(1 - seat)
				d.tally.write(&data, seat, hit, true)
				if err := player.Send(hit, data[:]); err != nil {
					return 0, fmt.Errorf("sending a hit: %w", err)
				}
			}
			if err := player.Flush(); err != nil {
				return 0, err
			}
		}
		select {
		case arrival := <-world.Done:
			return arrival.At.Sub(world.Asked).Seconds(), arrival.Err
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-frames.C:
		}
	}
	return math.Inf(1), nil
}
