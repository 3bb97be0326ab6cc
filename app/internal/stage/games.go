package stage

import (
	"context"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// Game is one that is bundled.
type Game struct {
	Profile *coop.Profile
	Build   string
	// Characters says that it is played with one from the save slots.
	Characters bool

	// start plays alone with no client, and saves nothing with no characters.
	start func(*coop.Client, *Characters) (play, error)
	// bot accepts an invitation, and plays until ctx ends.
	bot func(ctx context.Context, client *coop.Client, name string) error
}

// play is a running game. The stage makes one call at a time.
type play interface {
	step(dt time.Duration)
	// exchange takes the controls and returns what to draw, both as JSON.
	exchange(input []byte) ([]byte, error)
	// letGo releases whatever the player holds.
	letGo()
	close() error
}

// Games lists the bundled games, the default first.
var Games = sync.OnceValue(func() []*Game {
	return []*Game{
		{Profile: nightwatch.Profile(), Build: nightwatch.Build, Characters: true, start: startNightwatch, bot: nightwatchBot},
		{Profile: swarm.Profile(), Build: swarm.Build, start: startSwarm, bot: swarmBot},
	}
})

// Find returns the bundled game with an id, or nil.
func Find(id string) *Game {
	for _, game := range Games() {
		if game.Profile.ID == id {
			return game
		}
	}
	return nil
}

// Of returns the bundled game that a team plays, or nil.
func Of(team coop.Team) *Game {
	if team.Profile == nil {
		return nil
	}
	return Find(team.Profile.ID)
}

// Differs reports whether a team was made for another version of the game.
func (g *Game) Differs(team coop.Team) bool {
	return team.GameBuild != "" && team.GameBuild != g.Build || team.Profile.Text() != g.Profile.Text()
}

func (g *Game) dial(config coop.Config) (*coop.Client, error) {
	config.Profile, config.GameBuild = g.Profile, g.Build
	return coop.Dial(config)
}
