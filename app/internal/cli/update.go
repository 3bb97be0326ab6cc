package cli

import (
	"context"
	"flag"
	"fmt"
	"math"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/update"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

func updateCommand() command {
	return command{
		name:    "update",
		summary: "Install a newer build over this file, from the release feed or a host.",
		declare: declareUpdate,
	}
}

func declareUpdate(flags *flag.FlagSet) action {
	data := dataFlag(flags)
	listen := listenFlag(flags, "with a loopback `ADDRESS:PORT`, ask nothing beyond this PC")
	var from *string
	flags.Func("from", "take the build of `HOST`, a link or an address (default: the release feed)", func(text string) error {
		from = &text
		return nil
	})

	return func(ctx context.Context, streams Streams, _ []string) (err error) {
		var addresses []netip.AddrPort
		if from != nil {
			if addresses, err = updateSources(ctx, strings.TrimSpace(*from)); err != nil {
				return err
			}
		}
		// A running server may own the folder, so this takes no lock.
		folder, err := home.Open(*data)
		if err != nil {
			return err
		}
		installed, err := update.New(update.Config{Dir: folder.Dir(), Listen: *listen, Log: streams.log()}).Install(ctx, addresses)
		switch {
		case err != nil:
			return err
		case installed == "":
			fmt.Fprintf(streams.Out, "Lamplight %s is up to date.\n", build.Name())
		default:
			fmt.Fprintf(streams.Out, "Installed Lamplight %s. It runs from the next start.\n", installed)
		}
		return nil
	}
}

// updateSources returns the UDP addresses, one at least, of a link or an address[:port].
func updateSources(ctx context.Context, host string) ([]netip.AddrPort, error) {
	if invite.IsLink(host) {
		link, err := invite.Parse(host)
		if err == nil && len(link.Addrs) == 0 {
			err = usageError("that link holds no address; ask the host for a new one")
		}
		if err != nil {
			return nil, err
		}
		return update.Reach(ctx, link.Host, link.Addrs)
	}
	name, portText, err := net.SplitHostPort(host)
	if err != nil {
		name, portText = strings.Trim(host, "[]"), strconv.Itoa(invite.DefaultPort)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || port == 0 || port == math.MaxUint16 || name == "" {
		return nil, usageError("--from takes an invite link or ADDRESS[:PORT]")
	}
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	if err != nil {
		return nil, fmt.Errorf("find the host: %w", err)
	}
	var addresses []netip.AddrPort
	for _, address := range found {
		addresses = append(addresses, netip.AddrPortFrom(address.Unmap(), uint16(port)))
	}
	return addresses, nil
}
