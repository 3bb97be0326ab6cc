package cli

import (
	"cmp"
	"context"
	"flag"
	"io"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/admin"
	"github.com/lamplight-coop/lamplight/app/internal/alone"
	"github.com/lamplight-coop/lamplight/app/internal/control"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/hosting"
	"github.com/lamplight-coop/lamplight/app/internal/trace"
	"github.com/lamplight-coop/lamplight/app/internal/tuning"
	"github.com/lamplight-coop/lamplight/app/internal/update"
	"github.com/lamplight-coop/lamplight/app/internal/worlds"
	"github.com/lamplight-coop/lamplight/internal/datadir"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// unnamedHost stands in for the PC's own name, which strangers need not learn.
const unnamedHost = "Lamplight host"

func serveCommand() command {
	return command{
		name:    "serve",
		summary: "Host with no window, and print the invite link.",
		hosts:   true,
		declare: declareServe,
	}
}

func declareServe(flags *flag.FlagSet) action {
	data, name, listen := dataFlag(flags), nameFlag(flags), listenFlag(flags, hostingListen)
	open := flags.Bool("open", false, "let anyone in, with no link and no knock")
	forGame := flags.Bool("for-game", false, "host for the game that started this, until it ends (the C library passes this)")

	return func(ctx context.Context, streams Streams, _ []string) error {
		log := streams.log()
		if *forGame {
			if *open {
				return usageError("--for-game does not go with --open")
			}
			return alone.ServeParent(ctx, streams.In, streams.Out, *data, coop.Config{Name: *name, Listen: *listen}, log)
		}
		folder, release, err := claimToServe(ctx, *data, log)
		if err != nil {
			return err
		}
		updater := update.New(update.Config{Dir: folder.Dir(), Listen: *listen, Log: log})
		err = serve(ctx, streams.Out, updater, netserver.Config{
			Dir:      folder.Dir(),
			Identity: folder.Identity(),
			Name:     cmp.Or(*name, folder.Name(), unnamedHost),
			Listen:   *listen,
			Build:    build.Name(),
			Open:     *open,
			Log:      log,
		})
		release()
		if err != nil || ctx.Err() != nil {
			return err
		}
		return tuning.Unfavoured(func() error { return updater.Restart(ctx) })
	}
}

// serve hosts until ctx ends, or until a new build is ready and no hunt is under way.
func serve(ctx context.Context, out io.Writer, updater *update.Updater, config netserver.Config) error {
	tuning.Start()
	config.Crowded = tuning.Favour
	began := time.Now()
	host, err := hosting.Start(config, updater)
	if err != nil {
		return err
	}
	server := host.Server
	stopAdmin, err := control.Serve(config.Dir, map[string]control.Verb{
		admin.Verb:  admin.Handle(server, config.Build),
		trace.Verb:  trace.Handle(func() *netserver.Server { return server }),
		worlds.Verb: worlds.Handle(worlds.Lend(server)),
	})
	if err != nil {
		// A full disk must not keep a team from its host.
		config.Log.Warn("the admin, trace and world commands cannot reach this server", "cause", err)
	}
	defer stopAdmin()
	update.Started()
	datadir.HandBack(config.Dir, began)
	links := linkPrinter{out: out, log: config.Log}
	links.print(server.Link())
	printing, stopPrinting := context.WithCancel(ctx)
	defer stopPrinting()
	go links.follow(printing, server)
	if status := updater.Status(); status.Problem != "" {
		config.Log.Info(status.Problem)
	}
	updater.AwaitIdle(ctx, func() (bool, <-chan struct{}) {
		changed := server.Changed() // before the status, so that no change falls between them
		return server.Status().Hunts > 0, changed
	})
	stopPrinting()
	return host.Close()
}
