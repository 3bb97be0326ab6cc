package load

import (
	"fmt"
	"slices"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	teamSize = 4
	theMap   = 1
)

// tally is what some teams have sent and got.
type tally struct {
	// delays are those of all game packets.
	delays delays
	// Reliable packets, once for each recipient. One that comes twice or out of
	// order is not received.
	expected, received int
	// upsets are those packets, and refused sends and changes, gaps and outages.
	upsets int
	// Changes to the world.
	changes, unanswered int
}

func (t *tally) lost() int { return t.expected - t.received }

// team forms itself in the lobby, starts a hunt and gathers on one map.
type team struct {
	games []*game // the first leads
	// bySeat is filled as the hunt starts.
	bySeat [teamSize]*game
	counts *tally
	// progress, if set, is what the world starts from.
	progress *coop.Progress

	created, started, playing bool
}

// addTeam connects a game and a launcher for each member.
func (g *generator) addTeam(size int, counts *tally) *team {
	t := &team{counts: counts}
	for range size {
		key, player := newKey(), &game{team: t, choresOwed: make([]float64, len(chores))}
		for i := range player.owed {
			player.owed[i] = g.random.Float64()
		}
		for i := range player.choresOwed {
			player.choresOwed[i] = g.random.Float64()
		}
		player.client = g.connect(key, player)
		if !g.lean {
			player.launcher = g.connect(key, nil)
		}
		t.games = append(t.games, player)
	}
	g.teams = append(g.teams, t)
	return t
}

// form takes a member's next step towards the hunt.
func (t *team) form(p *game, event coop.Event) {
	leader := t.games[0]
	switch e := event.(type) {
	case *coop.Connected:
		if !t.created && !slices.ContainsFunc(t.games, func(p *game) bool { return !p.connected }) {
			t.created = true
			leader.sdk.CreateTeam("", nil)
			for _, other := range t.games[1:] {
				leader.sdk.Invite(other.sdk.Status().Self)
			}
			leader.sdk.SetReady(true, "")
		}
	case *coop.Invited:
		p.sdk.AnswerInvitation(e.Invitation.Team, true)
		p.sdk.SetReady(true, "")
	case *coop.TeamChanged:
		if p != leader || t.started {
			return
		}
		state, _ := p.sdk.Team()
		if len(state.Members) == len(t.games) && !slices.ContainsFunc(state.Members, func(m coop.Member) bool { return !m.Ready }) {
			t.started = true
			p.sdk.Start()
		}
	case *coop.Started:
		state, _ := p.sdk.Team()
		t.bySeat[state.Self] = p
		if t.progress != nil && p == leader {
			if err := p.sdk.OfferProgress(*t.progress); err != nil {
				p.g.err = err
			}
		}
		p.sdk.Place(theMap)
	case *coop.Together:
		p.together = true
	case *coop.Done:
		if e.Err != nil {
			p.g.err = fmt.Errorf("forming a team: %w", e.Err)
		}
	}
}

func (t *team) gathered() bool {
	for _, p := range t.games {
		world := p.sdk.World()
		if !p.together || p.launcher != nil && !p.launcher.connected || world == nil || t.progress != nil && !world.Flag(t.progress.Flags[0]) {
			return false
		}
		hunt, _ := p.sdk.Hunt()
		if len(hunt.Owners) == 0 || slices.ContainsFunc(hunt.Hunters, func(h coop.Hunter) bool { return h.Map != theMap }) {
			return false
		}
	}
	return true
}

// guests are the members who do not own the enemies.
func (t *team) guests() []*game {
	return slices.DeleteFunc(slices.Clone(t.games), func(p *game) bool { return p.sdk.IsOwner() })
}

func (t *team) owner() *game {
	return t.games[max(0, slices.IndexFunc(t.games, func(p *game) bool { return p.sdk.IsOwner() }))]
}
