package cli

import (
	"context"
	"flag"
	"fmt"

	"github.com/lamplight-coop/lamplight/proto/build"
)

func versionCommand() command {
	return command{
		name:    "version",
		summary: "Print the name of this build.",
		declare: func(*flag.FlagSet) action { return printVersion },
	}
}

func printVersion(_ context.Context, streams Streams, _ []string) error {
	_, err := fmt.Fprintln(streams.Out, build.Name())
	return err
}
