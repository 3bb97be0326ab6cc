package e2e

import (
	"context"
	"sync"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm/scene"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func TestASwarmPlayerPractisesOnASlowLinkAndABotJoinsLate(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t, "--open")
	dial := func(name string) *coop.Client {
		folder, err := home.Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		client, err := coop.Dial(coop.Config{
			Host: server.Address, Home: folder, Name: name, Profile: swarm.Profile(), GameBuild: swarm.Build, Listen: "127.0.0.1:0",
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(client.Close)
		return client
	}
	client, answered := dial("Ada"), coop.Request(0)
	player, err := swarm.NewPlayer(swarm.Config{Client: client, OnEvent: func(event coop.Event) {
		if done, ok := event.(*coop.Done); ok {
			if answered = done.Request; done.Err != nil {
				t.Error(done.Err)
			}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	var input scene.Input
	var frame scene.Frame
	until := func(what string, holds func() bool) {
		t.Helper()
		rig.Eventually(t, what, func() bool {
			player.Step(input)
			frame = player.Frame()
			return holds()
		})
	}
	do := func(request coop.Request) { until("an answer", func() bool { return answered >= request }) }

	until("the host", func() bool { return client.Status().State == coop.StateConnected })
	do(client.CreateTeam("", nil))
	do(client.SetReady(true, "Ada"))
	do(client.StartWith(swarm.Setup(1, 0, 200).Settings))
	input.DelayMs, input.Ghosts = 150, true
	until("a slow link", func() bool { return frame.Link.Phase == "playing" && frame.Link.Ahead >= 5 && len(frame.Ships) == 1 })

	before := frame.Ships[0].X
	input.MoveX = 1
	until("a frame", func() bool { return frame.Link.Phase == "playing" })
	for _, ghost := range frame.Ghosts {
		if ghost.Kind == "ship" && ghost.X >= frame.Ships[0].X {
			t.Errorf("the master is at %v, and so not behind %v", ghost.X, frame.Ships[0].X)
		}
	}
	if frame.Link.Delay == 0 && frame.Ships[0].X <= before {
		t.Errorf("the ship is still at %v, with %+v", before, frame.Link)
	}

	ctx, stop := context.WithCancel(t.Context())
	var bots sync.WaitGroup
	defer bots.Wait()
	defer stop()
	late := dial("Bot")
	bots.Go(func() {
		if err := swarm.RunBot(ctx, swarm.BotConfig{Client: late, Name: "Bot"}); err != nil {
			t.Error(err)
		}
	})
	input.MoveX = 0
	until("the bot's link", func() bool { return late.Status().State == coop.StateConnected })
	do(client.Invite(late.Status().Self))
	until("the bot's score", func() bool { return len(frame.Ships) == 2 && frame.Ships[1].Score > 0 })
	if frame.Ships[1].Name != "Bot" || frame.Link.Desyncs != 0 {
		t.Errorf("%+v with %+v", frame.Ships, frame.Link)
	}
}
