package cli

import (
	"context"
	"errors"
	"flag"

	"github.com/lamplight-coop/lamplight/app/internal/frame"
	"github.com/lamplight-coop/lamplight/app/internal/launcher"
	"github.com/lamplight-coop/lamplight/frontend"
	"github.com/lamplight-coop/lamplight/proto/build"
)

func launcherCommand() command {
	return command{
		operands: []string{"[LINK]"},
		summary:  "Open the launcher, and join LINK if one is given.",
		declare:  declareLauncher,
	}
}

func declareLauncher(flags *flag.FlagSet) action {
	data, name, listen := dataFlag(flags), nameFlag(flags), listenFlag(flags, hostingListen)
	browser := flags.Bool("browser", false, "use the browser, even where a window could open")
	noOpen := flags.Bool("no-open", false, "print the launcher's URL and open nothing")

	return func(ctx context.Context, streams Streams, operands []string) error {
		folder, release, err := claimFolder(*data)
		if err != nil {
			return err
		}
		defer release()
		config := launcher.Config{Home: folder, Name: *name, Listen: *listen, Build: build.Name(), Log: streams.log()}
		if len(operands) > 0 {
			config.Link = operands[0]
		}
		running, err := launcher.New(config)
		if err != nil {
			return err
		}
		err = frame.Run(ctx, frame.Config{
			Launcher: running,
			Page:     frontend.Dist(),
			Browser:  *browser,
			NoOpen:   *noOpen,
			Out:      streams.Out,
			Log:      config.Log,
		})
		return errors.Join(err, running.Close())
	}
}
