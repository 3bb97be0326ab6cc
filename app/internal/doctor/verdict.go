package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// firewallStep takes the kind of port and its number.
const firewallStep = "Ask the host to click \"Allow Lamplight\" in Lamplight on Windows, or to open %s port %d in their firewall."

// facts is all that was learned about joining one host.
type facts struct {
	build     string
	key       link.Key // zero if any will do
	pc        pc
	contacts  []contact
	refused   *coop.Refused
	admission string // how asking to join went, if it was not refused
}

func (f facts) isHost(info *beacon.Info) bool {
	return info != nil && (f.key.IsZero() || info.Key == f.key)
}

// best returns the contact at which the host answered most fully, without any
// answer that a stranger gave there.
func (f facts) best() (best contact, found bool) {
	score := 0
	for _, c := range f.contacts {
		points := 3 // UDP, which carries the game, outweighs TCP
		if !f.isHost(c.udp) {
			c.udp, points = nil, points-2
		}
		if !f.isHost(c.tcp) {
			c.tcp, points = nil, points-1
		}
		if points > score {
			best, score = c, points
		}
	}
	return best, score > 0
}

func (f facts) verdict() Report {
	best, found := f.best()
	stranger := slices.ContainsFunc(f.contacts, func(c contact) bool { return c.udp != nil || c.tcp != nil })
	switch {
	case f.refused != nil && f.refused.Cause == coop.CauseHostKey, f.refused == nil && !found && stranger:
		return Report{
			Cause: CauseHostKeyChanged, Summary: "A different host answers at this address than the one you know.",
			NextStep: "If your friend reinstalled Lamplight or another friend is hosting, ask them for a new invite link.",
		}
	case f.refused != nil && f.refused.Cause != coop.CauseBuild:
		return notLetIn(f.refused)
	case f.refused != nil && (best.udp == nil || best.tcp != nil):
		return f.otherBuild(f.refused.HostBuild)
	case !found:
		return f.silence()
	case best.udp == nil:
		summary := "You can play, but a firewall blocks the game's usual traffic (UDP). It goes by TCP instead, which stutters more on a poor connection."
		if best.tcp.Build != f.build {
			summary = fmt.Sprintf("You have Lamplight %s and the host has %s, and a firewall blocks the game's usual traffic (UDP).", f.build, best.tcp.Build)
		}
		return Report{Cause: CauseUDPBlocked, Summary: summary, NextStep: fmt.Sprintf(firewallStep, "UDP", best.addr.Port())}
	case best.tcp == nil:
		summary := "You can play, but a firewall blocks the port that hands out the host's build (TCP)."
		if best.udp.Build != f.build {
			summary = fmt.Sprintf("You have Lamplight %s and the host has %s, and a firewall blocks the port that updates go by (TCP).", f.build, best.udp.Build)
		}
		return Report{Cause: CauseTCPBlocked, Summary: summary, NextStep: fmt.Sprintf(firewallStep, "TCP", best.tcpAddr().Port())}
	case best.udp.Build != f.build:
		return f.otherBuild(best.udp.Build)
	}
	return Report{Cause: CauseOK, Summary: "The host answers, and has your build.", NextStep: "Join it from Lamplight."}
}

func notLetIn(refused *coop.Refused) Report {
	report := Report{Cause: CauseNotLetIn, Summary: "The host has not let you in.", NextStep: refused.Reason}
	if refused.Cause == coop.CauseNotLetIn || refused.Reason == "" {
		report.Summary = cmp.Or(refused.Reason, report.Summary)
		report.NextStep = "Ask the host for an invite link, or join from Lamplight and ask them to let you in."
	}
	return report
}

func (f facts) otherBuild(theirs string) Report {
	step := "Ask the host for their Lamplight file, and use it in place of yours."
	if order, _ := build.Compare(f.build, theirs); order < 0 {
		step = "You must update. Joining from Lamplight fetches the host's build; if it cannot, ask the host for their Lamplight file."
	} else if order > 0 {
		step = "The host must update. Joining from Lamplight offers them your build; if it cannot, send them your Lamplight file."
	}
	return Report{Cause: CauseOtherBuild, Summary: fmt.Sprintf("You have Lamplight %s and the host has %s.", f.build, theirs), NextStep: step}
}

// silence explains a host that answered nowhere.
func (f facts) silence() Report {
	report := Report{Cause: CauseHostNotRunning}
	vpn := ""
	near := false
	for i, c := range f.contacts {
		addr := c.addr.Addr()
		if len(f.contacts) > 1 && f.pc.owns(addr) {
			continue // such as a virtual machine's adapter, which is alike on both PCs
		}
		peer, isPeer := f.pc.peer(addr)
		switch {
		case c.closed:
			report.Summary = "The host's PC answers, but Lamplight is not hosting there."
			report.NextStep = "Ask your friend to start Lamplight and host. If they are hosting, ask for a new invite link."
			return report
		case isPeer && !peer.Online:
			report.Summary = "Tailscale says that the host's PC is offline."
			report.NextStep = "Ask your friend to switch Tailscale on, start Lamplight and host."
			return report
		}
		vpn = cmp.Or(vpn, netif.VPNOf(addr))
		// Home networks use the same few subnets, so one counts only as the host's best address.
		shared := slices.ContainsFunc(f.pc.networks, func(network netif.Network) bool {
			return network.Prefix.Contains(addr) && (i == 0 || network.IsVPN())
		})
		public := !addr.IsPrivate() && netif.VPNOf(addr) == ""
		near = near || isPeer || shared || public && i == 0
	}
	switch {
	case near:
		report.Summary = "The host does not answer. Lamplight is not running there, or the PC is asleep, off the VPN or behind a firewall."
		report.NextStep = "Ask your friend to check that they are hosting and on the same VPN network as you, and on Windows to click \"Allow Lamplight\"."
	case f.pc.onVPN():
		report.Cause, report.Summary = CauseOtherNetwork, "Your VPN is on, but the host seems to be on another VPN network."
		report.NextStep = fmt.Sprintf("Ask the host which network they are on in %s, and join that one.", cmp.Or(vpn, "their VPN"))
	default:
		report.Cause, report.Summary = CauseNoVPN, "No VPN is on, and the host is not on your home network."
		report.NextStep = fmt.Sprintf("Switch on %s, join the host's network in it, and try again.", cmp.Or(vpn, "the VPN that the host uses"))
	}
	return report
}

func (f facts) checks() []Check {
	checks := f.pc.checks()
	for _, c := range f.contacts {
		udp, tcp := f.answer("UDP "+c.addr.String(), c.udp), f.answer("TCP "+c.tcpAddr().String(), c.tcp)
		if c.udp != nil {
			udp.Detail += fmt.Sprintf(", %d ms", c.ping.Round(time.Millisecond).Milliseconds())
		}
		if c.closed {
			tcp.Detail = "the port is closed"
		}
		checks = append(checks, udp, tcp)
	}
	if f.refused != nil {
		checks = append(checks, Check{Name: "Let in", Detail: f.refused.Reason})
	} else if f.admission != "" {
		checks = append(checks, Check{Name: "Let in", OK: true, Detail: f.admission})
	}
	return checks
}

func (f facts) answer(name string, info *beacon.Info) Check {
	if info == nil {
		return Check{Name: name, Detail: "no answer"}
	}
	detail := fmt.Sprintf("%q, build %s", info.Name, info.Build)
	if !f.isHost(info) {
		detail = "a different host: " + detail
	}
	return Check{Name: name, OK: f.isHost(info), Detail: detail}
}
