package doctor

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// pc is what this PC says of its own networks.
type pc struct {
	networks []netif.Network
	tailnet  *tailscale.Status // nil if no Tailscale answers
}

func lookAround(ctx context.Context, listen netip.Addr) pc {
	if listen.IsLoopback() {
		return pc{}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// An adapter that is switched off can keep an address that it gave itself.
	found := pc{networks: slices.DeleteFunc(netif.List(listen), func(network netif.Network) bool {
		return !network.Prefix.Addr().IsGlobalUnicast()
	})}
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
			detail = "a public address"
		}
		if network.IsVPN() {
			detail += " (VPN)"
		}
		checks = append(checks, Check{Name: "Network " + network.Interface.Name, OK: true, Detail: detail})
	}
	switch {
	case p.onTailscale():
		checks = append(checks, Check{Name: "Tailscale", OK: true, Detail: fmt.Sprintf("on; other devices: %d", len(p.tailnet.Peers))})
	case p.tailnet != nil:
		checks = append(checks, Check{Name: "Tailscale", Detail: "switched off or signed out"})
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
		checks = append(checks, Check{Name: "Host at " + host.Address.String(), OK: true, Detail: fmt.Sprintf("%q, build %s", host.Name, host.Build)})
	}
	seesOthers := slices.ContainsFunc(hosts, func(host discovery.Host) bool { return !here.owns(host.Address.Addr()) })
	report := Report{
		Cause: CauseOK, Summary: "Nothing is wrong on this PC.",
		NextStep: "If a friend cannot join you, have them try your invite link: their Lamplight says what is in the way.",
	}
	switch {
	case err != nil:
		checks = append(checks, Check{Name: "Looking for hosts", Detail: err.Error()})
		report = Report{Cause: CauseNoVPN, Summary: "This PC is not on the network that --listen names.", NextStep: "Switch your VPN on, or leave --listen out."}
	case !listen.IsLoopback() && !here.onVPN() && !seesOthers:
		report = Report{
			Cause: CauseNoVPN, Summary: "No VPN is on, so only friends on your own home network can play with you.",
			NextStep: "Switch on the VPN that your group uses, and join your group's network in it.",
		}
	case firewall == desktop.FirewallMissing:
		checks = append(checks, Check{Name: "Windows Firewall", Detail: "no rule lets Lamplight in"})
		report = Report{Cause: CauseFirewall, Summary: "Windows Firewall would keep friends out if you host.", NextStep: "Start hosting in Lamplight, and click \"Allow Lamplight\"."}
	}
	report.Checks = checks
	return report
}

func (p pc) owns(addr netip.Addr) bool {
	return addr.IsLoopback() || slices.ContainsFunc(p.networks, func(network netif.Network) bool { return network.Prefix.Addr() == addr })
}
