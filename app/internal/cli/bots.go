package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch"
	"github.com/lamplight-coop/lamplight/app/internal/games/nightwatch/bot"
	"github.com/lamplight-coop/lamplight/app/internal/games/swarm"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// botGame is a game that bots can play.
type botGame struct {
	profile *coop.Profile
	build   string
	// play polls the bot's client, stays ready and plays each hunt until ctx ends.
	// It passes every event on to b.see, and a lockstep game's checksums to b.mark.
	play func(ctx context.Context, b *teamBot) error
}

// botGames lists the games, the default first.
func botGames() []botGame {
	return []botGame{
		{nightwatch.Profile(), nightwatch.Build, func(ctx context.Context, b *teamBot) error {
			return bot.Run(ctx, bot.Config{Client: b.Client, Name: b.name, OnEvent: b.see})
		}},
		{swarm.Profile(), swarm.Build, func(ctx context.Context, b *teamBot) error {
			return swarm.RunBot(ctx, swarm.BotConfig{Client: b.Client, Name: b.name, OnEvent: b.see, OnSecond: b.mark, OnDiverged: b.diverged})
		}},
	}
}

func findBotGame(id string) (botGame, error) {
	var ids []string
	for _, game := range botGames() {
		if id == game.profile.ID {
			return game, nil
		}
		ids = append(ids, game.profile.ID)
	}
	return botGame{}, usageError(fmt.Sprintf("--game: bots cannot play %q; they play %s", id, strings.Join(ids, ", ")))
}

func botsCommand() command {
	return command{
		name:     "bots",
		operands: []string{"HOST"},
		summary:  "Have a team of bots play on HOST, and print each one's world.",
		declare:  declareBots,
	}
}

func declareBots(flags *flag.FlagSet) action {
	id := flags.String("game", "nightwatch", "play `GAME`: nightwatch (the default) or swarm")
	data := flags.String("data", "", "keep the bots' keys under `DIR`, so that the next run has the same team and world")
	listen := listenFlag(flags, "send from the address of `ADDRESS:PORT`")
	name, players, length := "Bot", 4, 30*time.Second
	flags.Func("name", "call the bots `NAME` 1, NAME 2 and so on (default Bot)", func(text string) (err error) {
		if name, err = label.Clean(text); err == nil {
			_, err = label.Clean(name + " 1")
		}
		return err
	})
	flags.Func("players", "run `N` bots (default 4)", func(text string) (err error) {
		if players, err = strconv.Atoi(text); err != nil || players < 1 {
			return errors.New("give a whole number above zero")
		}
		return nil
	})
	flags.Func("for", "play for this `DURATION` once the hunt has begun (default 30s)", func(text string) (err error) {
		if length, err = time.ParseDuration(text); err != nil || length <= 0 {
			return errors.New("give a time above zero, such as 30s or 5m")
		}
		return nil
	})

	return func(ctx context.Context, streams Streams, operands []string) error {
		game, err := findBotGame(*id)
		if err != nil {
			return err
		}
		if most := game.profile.TeamSize; players > most {
			return usageError(fmt.Sprintf("--players: %s takes at most %d", game.profile.Name, most))
		}
		if strings.TrimSpace(operands[0]) == "" {
			return usageError("HOST is empty: give an invite link or an address")
		}
		dir := *data
		if dir == "" {
			if dir, err = os.MkdirTemp("", "lamplight-bots"); err != nil {
				return err
			}
			defer os.RemoveAll(dir)
		}
		team := &botTeam{game: game, log: streams.log()}
		defer team.close()
		for number := 1; number <= players; number++ {
			// A second run with the same keys would throw this one off the host.
			folder, release, err := claimFolder(filepath.Join(dir, "bots", strconv.Itoa(number)))
			if errors.Is(err, home.ErrInUse) {
				return errors.New("other bots are using this data folder; stop them, or give another --data")
			} else if err != nil {
				return err
			}
			defer release()
			err = team.add(coop.Config{
				Host: operands[0], Home: folder, Name: fmt.Sprint(name, " ", number),
				Profile: game.profile, GameBuild: game.build, Listen: *listen,
			})
			if err != nil {
				return err
			}
		}
		return team.run(ctx, length, streams.Out)
	}
}
