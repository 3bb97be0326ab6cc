package cli

import (
	"context"
	"errors"
	"flag"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/console"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func consoleCommand() command {
	return command{
		name:     "console",
		operands: []string{"[HOST]"},
		summary:  "Join HOST, or the last host, as a scriptable game: commands in, JSON lines out.",
		declare:  declareConsole,
	}
}

func declareConsole(flags *flag.FlagSet) action {
	data, name := dataFlag(flags), nameFlag(flags)
	listen := listenFlag(flags, "send from the address of `ADDRESS:PORT`")
	game := flags.String("game", "bloodborne", "play `GAME`: a built-in profile's id or a profile's path (default bloodborne)")
	gameBuild := flags.String("game-build", "", "claim this `BUILD` of the game; a team's members must match")

	return func(ctx context.Context, streams Streams, operands []string) error {
		var host string
		if len(operands) > 0 {
			if host = operands[0]; strings.TrimSpace(host) == "" {
				return errors.New("HOST is empty: give an invite link or an address")
			}
		}
		gameProfile, err := profile.Load(*game)
		if err != nil {
			return err
		}
		// A game shares its folder with a running launcher, so it takes no lock.
		folder, err := home.Open(*data)
		if err != nil {
			return err
		}
		if _, joined := folder.LastHost(); host == "" && !joined {
			return usageError("HOST is missing, and this data folder has joined none before")
		}
		return console.Run(ctx, console.Config{
			Host:      host,
			Home:      folder,
			Name:      *name,
			Profile:   gameProfile,
			GameBuild: *gameBuild,
			Listen:    *listen,
			In:        streams.In,
			Out:       streams.Out,
		})
	}
}
