package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/lamplight-coop/lamplight/app/internal/admin"
	"github.com/lamplight-coop/lamplight/app/internal/control"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/build"
)

// unnamedHost stands in for the PC's own name, which strangers need not learn.
const unnamedHost = "Lamplight host"

func serveCommand() command {
	return command{
		name:    "serve",
		summary: "Host with no window, and print the invite link.",
		declare: declareServe,
	}
}

func declareServe(flags *flag.FlagSet) action {
	data, name, listen := dataFlag(flags), nameFlag(flags), listenFlag(flags, hostingListen)
	open := flags.Bool("open", false, "let anyone in, with no link and no knock")

	return func(ctx context.Context, streams Streams, _ []string) error {
		folder, release, err := claimFolder(*data)
		if err != nil {
			return err
		}
		defer release()
		server, err := netserver.Start(netserver.Config{
			Dir:      folder.Dir(),
			Identity: folder.Identity(),
			Name:     cmp.Or(*name, folder.Name(), unnamedHost),
			Listen:   *listen,
			Build:    build.Name(),
			Open:     *open,
			Log:      streams.log(),
		})
		if err != nil {
			return err
		}
		stopAdmin, err := control.Serve(folder.Dir(), map[string]control.Verb{admin.Verb: admin.Handle(server, build.Name())})
		if err != nil {
			return errors.Join(err, server.Close())
		}
		defer stopAdmin()
		fmt.Fprintln(streams.Out, server.Link())
		<-ctx.Done()
		return server.Close()
	}
}
