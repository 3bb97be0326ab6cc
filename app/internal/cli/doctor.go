package cli

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"

	"github.com/lamplight-coop/lamplight/app/internal/doctor"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func doctorCommand() command {
	return command{
		name:     "doctor",
		operands: []string{"[HOST]"},
		summary:  "Say why hosting or joining fails, and what to do.",
		declare:  declareDoctor,
	}
}

func declareDoctor(flags *flag.FlagSet) action {
	data := dataFlag(flags)
	listen := listenFlag(flags, "check only the network of `ADDRESS:PORT`; loopback stays on this PC")
	asJSON := flags.Bool("json", false, "print the report as one JSON object")
	saveIn := flags.String("save", "", "also save the report, with no secret in it, as a new file in `DIR`")

	return func(ctx context.Context, streams Streams, operands []string) error {
		folder, err := home.Open(*data)
		if err != nil {
			return err
		}
		config := doctor.Config{Home: folder, Listen: *listen}
		if len(operands) > 0 {
			config.Host = operands[0]
		}
		report := doctor.Diagnose(ctx, config)
		if ctx.Err() != nil {
			return ctx.Err() // Checks that were cut short prove nothing.
		}
		if *asJSON {
			err = json.NewEncoder(streams.Out).Encode(report)
		} else {
			_, err = fmt.Fprint(streams.Out, report.Text())
		}
		if err == nil && *saveIn != "" {
			var path string
			if path, err = doctor.Save(*saveIn, report); err == nil {
				fmt.Fprintln(streams.Err, "The report is in", path)
			}
		}
		if err == nil && report.Cause != doctor.CauseOK {
			err = fmt.Errorf("%s: %s", report.Cause, report.Summary)
		}
		return err
	}
}
