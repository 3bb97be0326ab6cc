package cli

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/dev"
	"github.com/lamplight-coop/lamplight/app/internal/trace"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func traceCommand() command {
	return command{
		name:    "trace",
		summary: "Follow each game packet on this PC's server: where it went, or what stopped it.",
		declare: declareTrace,
	}
}

func declareTrace(flags *flag.FlagSet) action {
	var config trace.Config
	data := flags.String("data", "", "follow the server that runs on `DIR` (default: the newest 'lamplight dev', else the usual folder)")
	flags.BoolVar(&config.JSON, "json", false, "print one JSON object a line")
	flags.BoolVar(&config.RatesOnly, "rates", false, "print only the packets and bytes a second")
	flags.Func("channel", "show only these `CHANNELS`, such as 6 or 6,0x17", func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			digits, base := strings.ToLower(strings.TrimSpace(word)), 10
			if hex, ok := strings.CutPrefix(digits, "0x"); ok {
				digits, base = hex, 16
			}
			channel, err := strconv.ParseUint(digits, base, 8)
			if err != nil {
				return fmt.Errorf("%q is not a channel from 0 to 255", word)
			}
			config.Filter.Channels = append(config.Filter.Channels, int(channel))
		}
		return nil
	})
	flags.Func("player", "show only packets from or for `NAME`; may be repeated", func(text string) error {
		name, err := label.Clean(text)
		config.Filter.Players = append(config.Filter.Players, name)
		return err
	})

	return func(ctx context.Context, streams Streams, _ []string) error {
		config.Dirs, config.Out, config.Err = []string{*data}, streams.Out, streams.Err
		if *data == "" {
			usual, err := home.DefaultDir()
			if err != nil {
				return err
			}
			config.Dirs = append(dev.Running(usual), usual)
		}
		return trace.Follow(ctx, config)
	}
}
