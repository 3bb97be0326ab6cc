package hosting

import (
	"slices"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/page"
	"github.com/lamplight-coop/lamplight/internal/naming"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/link"
)

// maxJoinable is as many teams as fit beside "Gather a team". The Worlds screen has the rest.
const maxJoinable = 2

// joinableViews has the world of each team that this PC's player is not in, the last played first.
// A team that friends are only now gathering here is left out: it is theirs to invite to.
func joinableViews(served reading) []page.KeptWorld {
	online := func(seat netserver.Seat) bool {
		return slices.ContainsFunc(served.status.Players, func(p netserver.Player) bool { return p.Online && p.Key == seat.Key })
	}
	worlds := slices.DeleteFunc(slices.Clone(served.worlds), func(w netserver.World) bool {
		return w.Joined || w.Deleted || !w.Picked
	})
	slices.SortStableFunc(worlds, func(a, b netserver.World) int { return b.Played.Compare(a.Played) })
	views := []page.KeptWorld{}
	for _, w := range worlds {
		if len(views) < maxJoinable && (w.Position > 0 || !slices.ContainsFunc(w.Seats, online)) {
			views = append(views, page.KeptWorldOf(w))
		}
	}
	return views
}

// Worlds returns the open server's worlds as last read.
func (c *Controller) Worlds() []netserver.World { return c.reading.Now.worlds }

// AddTo fills in what only a host sees, in a state that has its connection and team.
func (c *Controller) AddTo(state *page.State, isBot func(link.Key) bool) {
	read := c.reading.Now
	state.Mended = append([]string{}, read.notices...)
	if state.Connection == nil || !state.Connection.Hosting {
		return
	}
	self := c.config.Home.Identity().Public
	var names naming.Names
	for _, p := range slices.Concat(read.status.Players, read.status.Removed, read.status.Bans) {
		names.Add(p.Key, p.Name)
	}
	accounts := func(players []netserver.Player, removed bool) []page.Account {
		views := []page.Account{}
		for _, p := range players {
			if p.Key != self && !isBot(p.Key) {
				views = append(views, page.Account{Key: p.Key.String(), Name: names.Of(p.Key), Online: p.Online, Keeper: p.Keeper, Removed: removed})
			}
		}
		return views
	}
	state.Connection.Link = read.link
	state.Hosting = &page.Hosting{
		Accounts: append(accounts(read.status.Players, false), accounts(read.status.Removed, true)...), Bans: accounts(read.status.Bans, false),
		FirewallBlocks: c.firewall.Now == desktop.FirewallMissing, NoNetwork: read.stranded, Deserted: read.status.Deserted, Plans: []page.Plan{},
	}
	if state.Team == nil {
		state.Hosting.Joinable = joinableViews(read)
	}
}
