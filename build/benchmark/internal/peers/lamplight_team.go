package peers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const theMap = 1

// joinLamplight goes through the lobby, and leaves the team on one map whose enemies its first player owns.
func joinLamplight(ctx context.Context, players []Player) (clients []Client, err error) {
	var games []*coop.Client
	for _, player := range players {
		c, err := dialLamplight(player)
		if err != nil {
			return clients, err
		}
		clients, games = append(clients, c), append(games, c.client)
	}
	// step has some games act, and waits for a result at each. It does nothing after a failure.
	step := func(name string, who []*coop.Client, act func(*coop.Client), done func(*coop.Client) bool) {
		for _, game := range who {
			if err == nil && act != nil {
				act(game)
			}
		}
		for _, game := range who {
			if err == nil {
				err = await(ctx, name, clients, func() bool { return done(game) })
			}
		}
	}
	leader, others := games[:1], games[1:]
	inTeam := func(c *coop.Client) bool { _, ok := c.Team(); return ok }

	step("connecting", games, nil, func(c *coop.Client) bool { return c.Status().State == coop.StateConnected })
	step("making a team", leader, func(c *coop.Client) { c.CreateTeam("", nil) }, inTeam)
	step("inviting", others, func(c *coop.Client) { games[0].Invite(c.Status().Self) },
		func(c *coop.Client) bool { return len(c.Invitations()) > 0 })
	for i := range others { // one by one, so that seats follow the players' order
		step("accepting", others[i:i+1], func(c *coop.Client) { c.AnswerInvitation(0, true) }, inTeam)
	}
	step("getting ready", games, func(c *coop.Client) { c.SetReady(true, "") }, func(c *coop.Client) bool {
		team, _ := c.Team()
		return !slices.ContainsFunc(team.Members, func(m coop.Member) bool { return !m.Ready })
	})
	hunting := func(c *coop.Client) bool { _, ok := c.Hunt(); return ok && c.World() != nil }
	step("starting", leader, func(c *coop.Client) { c.Start() }, hunting)
	step("loading", others, nil, hunting)
	place := func(c *coop.Client) { c.Place(theMap) }
	step("taking the enemies", leader, place, (*coop.Client).IsOwner)
	step("gathering", games, place, func(c *coop.Client) bool {
		hunt, _ := c.Hunt()
		return len(hunt.Hunters) == len(games) &&
			!slices.ContainsFunc(hunt.Hunters, func(h coop.Hunter) bool { return h.Map != theMap })
	})
	return clients, err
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
