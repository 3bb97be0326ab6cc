package stage

import (
	"context"
	"encoding/json"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/games/swarm"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm/scene"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// wingmen is how many bots fly with someone who plays alone.
const wingmen = 2

type swarmPlay struct {
	player *swarm.Player
	input  scene.Input
}

func startSwarm(client *coop.Client, _ *Characters) (play, error) {
	player, err := swarm.NewPlayer(swarm.Config{Client: client, Bots: wingmen})
	return &swarmPlay{player: player}, err
}

func swarmBot(ctx context.Context, client *coop.Client, name string) error {
	return swarm.RunBot(ctx, swarm.BotConfig{Client: client, Name: name})
}

func (p *swarmPlay) step(time.Duration) { p.player.Step(p.input) }
func (p *swarmPlay) close() error       { return nil }

func (p *swarmPlay) letGo() {
	p.input.MoveX, p.input.MoveY, p.input.Fire = 0, 0, false
}

// exchange steps too, so that its answer already shows these controls.
func (p *swarmPlay) exchange(input []byte) ([]byte, error) {
	var read scene.Input
	if json.Unmarshal(input, &read) != nil {
		return nil, errBadInput
	}
	p.input = read
	p.player.Step(read)
	return json.Marshal(p.player.Frame())
}
