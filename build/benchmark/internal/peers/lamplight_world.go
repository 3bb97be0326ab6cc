package peers

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"

	"github.com/lamplight-coop/lamplight/proto/world"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// mapStates is a world's facts, by map. They travel as they are, so the world's size is theirs.
type mapStates map[uint32][]byte

func newMapStates(size int) mapStates {
	states, noise := mapStates{}, rand.NewChaCha8([32]byte{})
	for onMap := uint32(theMap); size > 0; onMap++ {
		states[onMap] = make([]byte, min(size, world.MaxMapState))
		_, _ = noise.Read(states[onMap]) // never fails
		size -= len(states[onMap])
	}
	return states
}

func (m mapStates) heldBy(c *coop.Client) bool {
	held := c.World()
	for onMap, state := range m {
		if held == nil || !bytes.Equal(held.MapState(onMap), state) {
			return false
		}
	}
	return true
}

// offerLamplight starts a hunt, and seeds its world once the joiner has left.
// The joiner's next link has therefore carried nothing but its handshake.
func offerLamplight(ctx context.Context, owner, joiner Player, size int) (Client, Fetch, error) {
	t := startHunt(ctx, []Player{owner, joiner})
	if len(t.clients) == 0 {
		return nil, nil, t.err
	}
	for _, away := range t.clients[1:] {
		away.Close()
	}
	t.clients, t.games = t.clients[:1], t.games[:1]
	states := newMapStates(size)
	if t.err == nil {
		t.err = t.games[0].OfferProgress(coop.Progress{MapStates: states})
	}
	t.step(ctx, "seeding", t.games, place, func(c *coop.Client) bool { return c.IsOwner() && states.heldBy(c) })
	return t.clients[0], func(ctx context.Context, joiner Player) (Client, Download, error) {
		c, err := dialLamplight(joiner, t.keys[1])
		if err != nil {
			return nil, Download{}, err
		}
		download, err := c.download(ctx, states)
		download.Playing = func() bool { return gathered(t.games[0], 2) && gathered(c.client, 2) }
		return c, download, err
	}, t.err
}

func (c *lamplightClient) download(ctx context.Context, states mapStates) (Download, error) {
	done := make(chan Arrival, 1)
	download := Download{Done: done}
	hunting := func() bool { _, ok := c.client.Hunt(); return ok && len(c.asked) > 0 }
	if err := await(ctx, "returning to the hunt", []Client{c}, hunting); err != nil {
		return download, err
	}
	download.Asked = <-c.asked
	place(c.client)
	go func() {
		select {
		case at := <-c.loaded:
			if states.heldBy(c.client) {
				done <- Arrival{At: at}
			} else {
				done <- Arrival{Err: errors.New("the joiner has another world")}
			}
		case <-ctx.Done():
		}
	}()
	return download, nil
}
