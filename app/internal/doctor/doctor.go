// Package doctor says why hosting or joining fails, and what to do next.
//
// It gathers facts side by side (this PC's networks, and what answers at each of
// the host's addresses by UDP and by TCP), and then a pure function weighs them.
// The two ports tell on each other: if one answers and the other does not, the
// host runs and a firewall is in the way.
package doctor

import (
	"cmp"
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// patience bounds each step. It spans a lost first packet on a relayed VPN.
const patience = 2 * time.Second

// contactPatience bounds the first step. Windows tries a closed TCP port for just
// over two seconds before it reports the refusal.
const contactPatience = patience + time.Second

// fallBack is how long a client takes to give up on UDP.
const fallBack = 3 * time.Second

// Config says what to look at.
type Config struct {
	// Home gives the keys of hosts joined before, and the player to be let in. It may be nil.
	Home *home.Folder
	// Host is an invite link or address[:port]. Empty checks this PC.
	Host string
	// HostKey is the key expected at an address. Zero means the one in Home, or any.
	HostKey link.Key
	// Listen is as for hosting. A loopback address keeps all traffic on loopback.
	Listen string
	// Build defaults to the running build.
	Build string
	// Refused is the refusal that the caller got, if any. No link is opened then.
	Refused *coop.Refused
}

// Diagnose returns within about five seconds; two more if a name must be looked
// up, two more if the host must be searched for, and three more if only TCP answers. It never takes the place of the
// player's own launcher or game at the host.
func Diagnose(ctx context.Context, config Config) Report {
	report := diagnose(ctx, config)
	if config.Home != nil {
		report.dataDir = config.Home.Dir()
	}
	return report
}

func diagnose(ctx context.Context, config Config) Report {
	config.Build = cmp.Or(config.Build, build.Name())
	listen, err := netif.ParseListen(cmp.Or(config.Listen, ":0"))
	if err != nil {
		return badAddress(err)
	}
	if config.Host == "" {
		return checkThisPC(ctx, config, listen.Addr())
	}
	host, err := readTarget(ctx, config, listen.Addr())
	if err != nil {
		return badAddress(err)
	}

	f := facts{build: config.Build, key: host.key, loopbackLink: host.loopbackLink, refused: config.Refused}
	var steps sync.WaitGroup
	steps.Go(func() { f.pc = lookAround(ctx, listen.Addr()) })
	f.contacts = contactAll(ctx, listen.Addr(), host.addrs)
	steps.Wait()
	f.search(ctx, config, listen.Addr())
	best, _ := f.best()
	if info := cmp.Or(best.udp, best.tcp); info != nil && f.refused == nil && info.Build == f.build {
		wait := patience
		if best.udp == nil {
			wait += fallBack
		}
		f.refused, f.admission = askToJoin(ctx, config, info.Key, wait)
	}
	report := f.verdict()
	report.Checks = f.checks()
	return report
}

func badAddress(err error) Report {
	return newReport(CauseBadAddress, words.New("doctor.bad_address.summary", "cause", err), words.New("doctor.bad_address.step"))
}

// localFor returns the address to send from: listen, unless it is a
// wildcard, for which the zero address leaves the choice to the system.
func localFor(listen netip.Addr) netip.AddrPort {
	if listen.IsUnspecified() {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(listen, 0)
}
