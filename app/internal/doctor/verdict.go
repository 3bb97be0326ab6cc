package doctor

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// facts is all that was learned about joining one host.
type facts struct {
	build     string
	key       link.Key // zero if any will do
	pc        pc
	contacts  []contact
	refused   *coop.Refused
	admission words.Message // how asking to join went, if it was not refused

	loopbackLink bool           // as in target
	elsewhere    netip.AddrPort // where a search found the host, if that is at no contact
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
	if report, ok := f.misaddressed(); ok {
		return report
	}
	best, found := f.best()
	stranger := slices.ContainsFunc(f.contacts, func(c contact) bool { return c.udp != nil || c.tcp != nil })
	switch {
	case f.refused != nil && f.refused.Cause == coop.CauseHostKey, f.refused == nil && !found && stranger:
		return newReport(CauseHostKeyChanged, words.New("doctor.key_changed.summary"), words.New("doctor.key_changed.step"))
	case f.refused != nil && f.refused.Cause != coop.CauseBuild:
		return notLetIn(f.refused)
	case f.refused != nil && (best.udp == nil || best.tcp != nil):
		return f.otherBuild(f.refused.HostBuild)
	case !found:
		return f.silence()
	case best.udp == nil:
		summary := words.New("doctor.udp_blocked.summary")
		if best.tcp.Build != f.build {
			summary = words.New("doctor.udp_blocked.other_build", "build", f.build, "host_build", best.tcp.Build)
		}
		step := words.New("doctor.open_port", "protocol", "UDP", "port", best.addr.Port())
		if len(f.pc.firewalled) > 0 {
			step = words.New("doctor.udp_blocked.either_firewall", "port", best.addr.Port())
		}
		return newReport(CauseUDPBlocked, summary, step)
	case best.tcp == nil:
		summary := words.New("doctor.tcp_blocked.summary")
		if best.udp.Build != f.build {
			summary = words.New("doctor.tcp_blocked.other_build", "build", f.build, "host_build", best.udp.Build)
		}
		return newReport(CauseTCPBlocked, summary, words.New("doctor.open_port", "protocol", "TCP", "port", best.tcpAddr().Port()))
	case best.udp.Build != f.build:
		return f.otherBuild(best.udp.Build)
	}
	return newReport(CauseOK, words.New("doctor.ok.summary"), words.New("doctor.ok.step"))
}

func notLetIn(refused *coop.Refused) Report {
	report := Report{Cause: CauseNotLetIn, Summary: words.New("doctor.not_let_in.summary").String(), NextStep: refused.Reason}
	if refused.Cause == coop.CauseNotLetIn || refused.Reason == "" {
		report.Summary = cmp.Or(refused.Reason, report.Summary)
		report.NextStep = words.New("doctor.not_let_in.step").String()
	}
	return report
}

func (f facts) otherBuild(theirs string) Report {
	step := words.New("doctor.other_build.step")
	if order, _ := build.Compare(f.build, theirs); order < 0 {
		step = words.New("doctor.other_build.you_update")
	} else if order > 0 {
		step = words.New("doctor.other_build.host_updates")
	}
	return newReport(CauseOtherBuild, words.New("doctor.other_build.summary", "build", f.build, "host_build", theirs), step)
}

// silence explains a host that answered nowhere.
func (f facts) silence() Report {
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
			return newReport(CauseHostNotRunning, words.New("doctor.not_hosting.summary"), words.New("doctor.not_hosting.step"))
		case isPeer && !peer.Online:
			return newReport(CauseHostNotRunning, words.New("doctor.offline.summary"), words.New("doctor.offline.step"))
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
		return newReport(CauseHostNotRunning, words.New("doctor.silent.summary"), words.New("doctor.silent.step"))
	case f.pc.onVPN():
		return newReport(CauseOtherNetwork, words.New("doctor.other_network.summary"),
			words.New("doctor.other_network.step", "vpn", cmp.Or(vpn, words.New("doctor.other_network.unknown_vpn").String())))
	default:
		return newReport(CauseNoVPN, words.New("doctor.no_vpn.summary"),
			words.New("doctor.no_vpn.step", "vpn", cmp.Or(vpn, words.New("doctor.no_vpn.unknown_vpn").String())))
	}
}

func (f facts) checks() []Check {
	checks := append(f.pc.checks(), f.addressChecks()...)
	for _, c := range f.contacts {
		udp, tcp := f.answer("UDP "+c.addr.String(), c.udp), f.answer("TCP "+c.tcpAddr().String(), c.tcp)
		if c.udp != nil {
			udp.Detail = words.New("doctor.check.ping", "answer", udp.Detail, "ms", c.ping.Round(time.Millisecond).Milliseconds()).String()
		}
		switch {
		case c.udp != nil && !sameAddr(c.from, c.addr):
			udp.Detail = words.New("doctor.check.answered_from", "answer", udp.Detail, "address", c.from).String()
		case c.udp == nil && c.forbidden:
			udp.Detail = words.New("doctor.check.forbidden").String()
		case c.udp == nil && c.unroutable:
			udp.Detail = words.New("doctor.check.unroutable").String()
		}
		if c.closed {
			tcp.Detail = words.New("doctor.check.closed").String()
		}
		checks = append(checks, udp, tcp)
	}
	if f.refused != nil {
		checks = append(checks, Check{Name: words.New("doctor.check.let_in").String(), Detail: f.refused.Reason})
	} else if !f.admission.IsZero() {
		checks = append(checks, Check{Name: words.New("doctor.check.let_in").String(), OK: true, Detail: f.admission.String()})
	}
	return checks
}

func (f facts) answer(name string, info *beacon.Info) Check {
	if info == nil {
		return Check{Name: name, Detail: words.New("doctor.check.no_answer").String()}
	}
	detail := words.New("doctor.check.host_build", "name", fmt.Sprintf("%q", info.Name), "build", info.Build).String()
	if !f.isHost(info) {
		detail = words.New("doctor.check.other_host", "answer", detail).String()
	}
	return Check{Name: name, OK: f.isHost(info), Detail: detail}
}
