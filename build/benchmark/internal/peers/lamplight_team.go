package peers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const theMap = 1

// lamplightTeam takes some players through the lobby. Its steps do nothing after a failure.
type lamplightTeam struct {
	keys    [][32]byte
	clients []Client
	games   []*coop.Client
	err     error
}

// joinLamplight leaves the team on one map whose enemies its first player owns.
func joinLamplight(ctx context.Context, players []Player) ([]Client, error) {
	t := startHunt(ctx, players)
	if t.err == nil {
		t.step(ctx, "taking the enemies", t.games[:1], place, (*coop.Client).IsOwner)
		t.step(ctx, "gathering", t.games, place, func(c *coop.Client) bool { return gathered(c, len(players)) })
	}
	return t.clients, t.err
}

func place(c *coop.Client) { c.Place(theMap) }

func gathered(c *coop.Client, players int) bool {
	hunt, _ := c.Hunt()
	return len(hunt.Hunters) == players && !slices.ContainsFunc(hunt.Hunters, func(h coop.Hunter) bool { return h.Map != theMap })
}

// startHunt leaves the players in a hunt, on no map yet.
func startHunt(ctx context.Context, players []Player) *lamplightTeam {
	t := &lamplightTeam{}
	for _, player := range players {
		key := newKey()
		c, err := dialLamplight(player, key)
		if t.err = err; err != nil {
			return t
		}
		t.keys, t.clients, t.games = append(t.keys, key), append(t.clients, c), append(t.games, c.client)
	}
	leader, others := t.games[:1], t.games[1:]
	inTeam := func(c *coop.Client) bool { _, ok := c.Team(); return ok }

	t.step(ctx, "connecting", t.games, nil, func(c *coop.Client) bool { return c.Status().State == coop.StateConnected })
	t.step(ctx, "making a team", leader, func(c *coop.Client) { c.CreateTeam("", nil) }, inTeam)
	t.step(ctx, "inviting", others, func(c *coop.Client) { leader[0].Invite(c.Status().Self) },
		func(c *coop.Client) bool { return len(c.Invitations()) > 0 })
	for i := range others { // one by one, so that seats follow the players' order
		t.step(ctx, "accepting", others[i:i+1], func(c *coop.Client) { c.AnswerInvitation(0, true) }, inTeam)
	}
	t.step(ctx, "getting ready", t.games, func(c *coop.Client) { c.SetReady(true, "") }, func(c *coop.Client) bool {
		team, _ := c.Team()
		return !slices.ContainsFunc(team.Members, func(m coop.Member) bool { return !m.Ready })
	})
	hunting := func(c *coop.Client) bool { _, ok := c.Hunt(); return ok && c.World() != nil }
	t.step(ctx, "starting", leader, func(c *coop.Client) { c.Start() }, hunting)
	t.step(ctx, "loading", others, nil, hunting)
	return t
}

// step has some games act, and waits for a result at each.
func (t *lamplightTeam) step(ctx context.Context, name string, who []*coop.Client, act func(*coop.Client), done func(*coop.Client) bool) {
	for _, game := range who {
		if t.err == nil && act != nil {
			act(game)
		}
	}
	for _, game := range who {
		if t.err == nil {
			t.err = await(ctx, name, t.clients, func() bool { return done(game) })
		}
	}
}

// await runs empty frames until something is so.
func await(ctx context.Context, what string, clients []Client, done func() bool) error {
	for !done() {
		for _, client := range clients {
			if err := client.Flush(); err != nil {
				return fmt.Errorf("%s: %w", what, err)
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", what, ctx.Err())
		case <-time.After(5 * time.Millisecond):
		}
	}
	return nil
}
