package e2e

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/bot"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/level"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/scene"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/slots"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const watchStep = time.Second / 20

// watchman is a bot with a save on disk, which the test steps faster than real time.
type watchman struct {
	slots  *slots.Slots
	save   *slots.Save
	client *coop.Client
	game   *nightwatch.Game
	brain  *bot.Brain
	frame  scene.Frame
	done   map[coop.Request]coop.Done
	links  int
}

func watchOK(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load starts a game from the disk: with the team if there is a client, else alone.
func (w *watchman) load(t *testing.T) {
	var err error
	w.save, err = w.slots.Load(1)
	watchOK(t, err)
	w.game, err = nightwatch.New(nightwatch.Config{Client: w.client, Save: w.save, OnEvent: func(event coop.Event) {
		switch e := event.(type) {
		case *coop.Done:
			w.done[e.Request] = *e
		case *coop.Connected:
			if !e.SameLink {
				w.links++
			}
		}
	}})
	watchOK(t, err)
	w.frame = w.game.Frame()
}

func (w *watchman) step() {
	w.game.Step(watchStep, w.brain.Think(w.frame))
	w.frame = w.game.Frame()
}

func TestFourBotsBeatTheBossThoughTheServerIsKilled(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	var team []*watchman
	// until steps every game. It counts steps and not time, which a busy machine would use up.
	until := func(what string, step func(*watchman), holds func(*watchman) bool) {
		t.Helper()
		for steps := 0; slices.ContainsFunc(team, func(w *watchman) bool { return !holds(w) }); steps++ {
			if steps == 40_000 {
				for _, w := range team {
					t.Logf("%s, %s: %+v", w.frame.Phase, w.frame.Level.Name, w.frame.Hunters)
				}
				t.Fatalf("gave up waiting for %s", what)
			}
			for _, w := range team {
				step(w)
			}
			time.Sleep(time.Millisecond) // for the links and the server
		}
	}
	play := (*watchman).step
	wait := func(w *watchman) { w.game.Step(0, w.brain.Think(scene.Frame{})) }
	ask := func(w *watchman, request coop.Request) coop.Done {
		t.Helper()
		until("an answer", wait, func(*watchman) bool { return w.done[request].Request != 0 })
		watchOK(t, w.done[request].Err)
		return w.done[request]
	}

	var own []coop.Progress
	for i, name := range []string{"Ada", "Bo", "Cy", "Di"} {
		folder, err := home.Open(t.TempDir())
		watchOK(t, err)
		w := &watchman{brain: bot.New(uint64(i), false), done: map[coop.Request]coop.Done{}}
		w.slots, err = slots.Open(folder.Dir())
		watchOK(t, err)
		_, err = w.slots.Create(name, i)
		watchOK(t, err)

		// Each has played alone as far as the first door, and for longer than the last.
		w.load(t)
		for range (15 + 5*i) * int(time.Second/watchStep) {
			w.step()
		}
		watchOK(t, w.game.Close())
		if own = append(own, w.save.World); !slices.Contains(own[i].Flags, level.FlagStreetsLever) {
			t.Fatalf("%s's own world is %+v", name, own[i])
		}

		w.client, err = coop.Dial(coop.Config{
			Host: server.Link, Home: folder, Name: name, Profile: nightwatch.Profile(), GameBuild: nightwatch.Build, Listen: "127.0.0.1:0",
		})
		watchOK(t, err)
		t.Cleanup(w.client.Close)
		w.brain = bot.New(uint64(i), i >= 2) // Two lead the way, and two follow Ada.
		w.load(t)
		team = append(team, w)
	}
	until("the links", wait, func(w *watchman) bool { return w.links == 1 })
	leader := team[0]
	ask(leader, leader.client.CreateTeam("", nil))
	for _, w := range team[1:] {
		ask(leader, leader.client.Invite(w.client.Status().Self))
		ask(w, w.client.AnswerInvitation(0, true))
	}
	for _, w := range team {
		ask(w, w.client.SetReady(true, ""))
	}
	ask(leader, leader.client.Start())

	until("a fight in the graveyard", play, func(*watchman) bool {
		return leader.frame.Level.ID == level.Graveyard &&
			slices.ContainsFunc(leader.frame.Enemies, func(e scene.Enemy) bool { return e.Body.HP < e.Body.MaxHP })
	})
	server.Kill()
	for range 2 * time.Second / watchStep {
		for _, w := range team {
			w.step()
		}
	}
	server.Restart()
	until("new links", wait, func(w *watchman) bool { return w.links > 1 })
	until("the boss's death", play, func(w *watchman) bool {
		return w.frame.Phase == "won" && w.client.World().Enemy(level.Belfry, level.BossID).Dead
	})
	t.Logf("won after %.0f s of play, with %+v", leader.frame.Time, leader.client.World().Totals())

	for _, w := range team {
		ask(w, w.client.Snapshot(0))
	}
	until("equal worlds", wait, func(w *watchman) bool { return w.client.World().Digest() == leader.client.World().Digest() })
	if hosts := ask(leader, leader.client.Snapshot(0)).World; hosts.Digest() != leader.client.World().Digest() || hosts.Totals().Bosses != 1 {
		t.Errorf("the host has %+v, and the bots %+v", hosts.Progress(), leader.client.World().Progress())
	}

	for i, w := range team {
		watchOK(t, w.game.Close())
		w.client = nil
		w.load(t)
		w.game.Step(watchStep, scene.Input{})
		if phase := w.game.Frame().Phase; phase != "playing" {
			t.Errorf("alone again, bot %d is %q", i, phase)
		}
		watchOK(t, w.game.Close())
		save, err := w.slots.Load(1)
		watchOK(t, err)
		if !reflect.DeepEqual(lasting(save.World), lasting(own[i])) {
			t.Errorf("bot %d's own world was %+v, and is %+v", i, own[i], save.World)
		}
	}
}

// lasting leaves out the character's flags, which a hunt may add to, and tells no empty list from none.
func lasting(world coop.Progress) []any {
	flags := slices.DeleteFunc(slices.Clone(world.Flags), func(id uint32) bool { return id == level.FlagGift })
	return []any{append([]uint32(nil), flags...), append([]uint64(nil), world.Items...), append([]coop.Kill(nil), world.Kills...)}
}
