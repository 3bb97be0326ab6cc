package doctor

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// pc is what this PC says of its own networks.
type pc struct {
	networks []netif.Network
	// firewalled are those of them on which it drops what it has not asked for.
	firewalled []netif.Network
	tailnet    *tailscale.Status // nil if no Tailscale answers
}

func lookAround(ctx context.Context, listen netip.Addr) pc {
	if listen.IsLoopback() {
		return pc{}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// An adapter that is switched off can keep its address, or one that it gave itself.
	found := pc{networks: slices.DeleteFunc(netif.List(listen), func(network netif.Network) bool {
		return !network.Prefix.Addr().IsGlobalUnicast() || network.IsUnplugged()
	})}
	found.firewalled = netif.Firewalled(found.networks)
	if status, err := tailscale.Read(ctx); err == nil {
		found.tailnet = &status
	}
	return found
}

func (p pc) onVPN() bool {
	return p.onTailscale() || slices.ContainsFunc(p.networks, func(network netif.Network) bool {
		switchedOff := p.tailnet != nil && netif.VPNOf(network.Prefix.Addr()) == netif.Tailscale
		return network.IsVPN() && !switchedOff
	})
}

func (p pc) onTailscale() bool { return p.tailnet != nil && p.tailnet.Running }

// peer returns the Tailscale peer at addr.
func (p pc) peer(addr netip.Addr) (tailscale.Peer, bool) {
	if p.onTailscale() {
		for _, peer := range p.tailnet.Peers {
			if slices.Contains(peer.Addrs, addr) {
				return peer, true
			}
		}
	}
	return tailscale.Peer{}, false
}

// checks leaves out public addresses, which would tell a reader where the player lives.
func (p pc) checks() []Check {
	var checks []Check
	for _, network := range p.networks {
		addr, detail := network.Prefix.Addr(), network.Prefix.String()
		if !addr.IsPrivate() && netif.VPNOf(addr) == "" {
			detail = words.New("doctor.check.public_address").String()
		}
		if network.IsVPN() {
			detail = words.New("doctor.check.vpn", "network", detail).String()
		}
		checks = append(checks, Check{Name: words.New("doctor.check.network", "name", network.Interface.Name).String(), OK: true, Detail: detail})
	}
	if len(p.firewalled) > 0 {
		checks = append(checks, Check{Name: words.New("doctor.check.own_firewall").String(), OK: true, Detail: words.New("doctor.check.drops_unasked").String()})
	}
	switch {
	case p.onTailscale():
		checks = append(checks, Check{Name: "Tailscale", OK: true, Detail: words.New("doctor.check.tailscale_on", "devices", len(p.tailnet.Peers)).String()})
	case p.tailnet != nil:
		checks = append(checks, Check{Name: "Tailscale", Detail: words.New("doctor.check.tailscale_off").String()})
	}
	return checks
}

// checkThisPC says whether this PC is fit to host and to find hosts.
func checkThisPC(ctx context.Context, config Config, listen netip.Addr) Report {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var here pc
	firewall := desktop.FirewallNotNeeded
	var steps sync.WaitGroup
	steps.Go(func() { here = lookAround(ctx, listen) })
	if !listen.IsLoopback() {
		steps.Go(func() { firewall = desktop.Firewall() })
	}
	hosts, err := discovery.Find(ctx, discovery.Options{Listen: config.Listen, Home: config.Home})
	steps.Wait()

	checks := here.checks()
	for _, host := range hosts {
		checks = append(checks, Check{Name: words.New("doctor.check.host", "address", host.Address).String(), OK: true, Detail: words.New("doctor.check.host_build", "name", fmt.Sprintf("%q", host.Name), "build", host.Build).String()})
	}
	seesOthers := slices.ContainsFunc(hosts, func(host discovery.Host) bool { return !here.owns(host.Address.Addr()) })
	report := newReport(CauseOK, words.New("doctor.pc_ok.summary"), words.New("doctor.pc_ok.step"))
	switch {
	case err != nil:
		checks = append(checks, Check{Name: words.New("doctor.check.search").String(), Detail: err.Error()})
		report = newReport(CauseNoVPN, words.New("doctor.bad_listen.summary"), words.New("doctor.bad_listen.step"))
	case !listen.IsLoopback() && !here.onVPN() && !seesOthers:
		report = newReport(CauseNoVPN, words.New("doctor.pc_no_vpn.summary"), words.New("doctor.pc_no_vpn.step"))
	case firewall == desktop.FirewallMissing:
		checks = append(checks, Check{Name: words.New("doctor.check.firewall").String(), Detail: words.New("doctor.check.no_rule").String()})
		report = newReport(CauseFirewall, words.New("doctor.firewall.summary"), words.New("doctor.firewall.step"))
	}
	report.Checks = checks
	return report
}

func (p pc) owns(addr netip.Addr) bool {
	return addr.IsLoopback() || slices.ContainsFunc(p.networks, func(network netif.Network) bool { return network.Prefix.Addr() == addr })
}
