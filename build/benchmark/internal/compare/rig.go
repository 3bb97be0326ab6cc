package compare

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	joinWithin = time.Minute
	// joinAtOnce is in teams, and keeps handshakes under Lamplight's limit.
	joinAtOnce = 10
)

// rig is a trial's server, proxy and clients.
type rig struct {
	host  host
	proxy *proxy.Proxy // nil if the games reach the server directly
	links []proxy.Link // by player
	teams [][]peers.Client
	tally *tally
	// newOwners is as each team's first player saw it.
	newOwners atomic.Int64
}

// setUp starts a server and has every team join. Call close even if it fails.
func (r *rig) setUp(ctx context.Context, t trial) error {
	count := t.teams * workload.TeamSize
	r.tally = newTally(count)
	if err := r.host.start(ctx, t.peer, count, t.core); err != nil {
		return err
	}
	if t.link != nil {
		r.proxy = proxy.New(r.host.address, *t.link, t.seed)
	}
	players := make([]peers.Player, count)
	for i := range players {
		var err error
		if players[i], err = r.player(i); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, joinWithin)
	defer cancel()
	var joining errgroup.Group
	joining.SetLimit(joinAtOnce)
	r.teams = make([][]peers.Client, t.teams)
	for i := range r.teams {
		joining.Go(func() (err error) {
			r.teams[i], err = t.peer.Join(ctx, players[i*workload.TeamSize:][:workload.TeamSize])
			return err
		})
	}
	return joining.Wait()
}

func (r *rig) player(number int) (peers.Player, error) {
	player, err := r.host.player(number, func(data []byte) { r.tally.receive(number, data) })
	if number%workload.TeamSize == 0 {
		player.NewOwner = func() { r.newOwners.Add(1) }
	}
	if err != nil || r.proxy == nil {
		return player, err
	}
	link, err := r.proxy.Link(addressOf(player))
	r.links, player.Server = append(r.links, link), link.Address
	return player, err
}

func (r *rig) close() {
	var closing sync.WaitGroup
	for _, client := range slices.Concat(r.teams...) {
		closing.Go(client.Close)
	}
	closing.Wait()
	if r.proxy != nil {
		r.proxy.Close()
	}
	r.host.close()
}
