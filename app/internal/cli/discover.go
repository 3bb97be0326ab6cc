package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/discovery"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// foundHost is one line of `discover --json`. Scripts read it, so fields are only added.
type foundHost struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Build   string `json:"build"`
	Key     string `json:"key"`
	Players int    `json:"players"`
	PingMs  int64  `json:"pingMs"`
}

func discoverCommand() command {
	return command{
		name:    "discover",
		summary: "List the hosts that this PC can reach.",
		declare: declareDiscover,
	}
}

func declareDiscover(flags *flag.FlagSet) action {
	listen := listenFlag(flags, "look only on the network of `ADDRESS:PORT`; loopback stays on this PC")
	asJSON := flags.Bool("json", false, "print one JSON object for each host")
	data := dataFlag(flags)
	timeout := 3 * time.Second
	flags.Func("timeout", "look for this `DURATION` (default 3s)", func(text string) (err error) {
		if timeout, err = time.ParseDuration(text); err != nil || timeout <= 0 {
			return errors.New("give a time above zero, such as 3s or 500ms")
		}
		return nil
	})

	return func(ctx context.Context, streams Streams, _ []string) error {
		folder, err := home.Open(*data)
		if err != nil {
			streams.log().Warn("the hosts joined before are left out", "cause", err)
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		hosts, err := discovery.Find(ctx, discovery.Options{Listen: *listen, Home: folder})
		switch {
		case err != nil:
			return err
		case len(hosts) == 0:
			fmt.Fprintln(streams.Err, "No host answered. Check that you are on the host's network or VPN, or ask for an invite link.")
			return nil
		case *asJSON:
			return printHostsAsJSON(streams.Out, hosts)
		default:
			return printHosts(streams.Out, hosts)
		}
	}
}

func printHostsAsJSON(out io.Writer, hosts []discovery.Host) error {
	lines := json.NewEncoder(out)
	for _, host := range hosts {
		err := lines.Encode(foundHost{
			Name:    host.Name,
			Address: host.Address.String(),
			Build:   host.Build,
			Key:     host.Key.String(),
			Players: host.Players,
			PingMs:  host.Ping.Milliseconds(),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// printHosts puts the name last, where its width in a terminal shifts no column.
func printHosts(out io.Writer, hosts []discovery.Host) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ADDRESS\tPLAYERS\tPING\tBUILD\tNAME")
	for _, host := range hosts {
		fmt.Fprintf(table, "%s\t%d\t%d ms\t%s\t%s\n", host.Address, host.Players, host.Ping.Milliseconds(), host.Build, host.Name)
	}
	return table.Flush()
}
