package doctor

import (
	"context"
	"net/netip"
	"slices"

	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// search looks on this PC's networks for a host that has not answered by UDP where it was expected.
func (f *facts) search(ctx context.Context, config Config, listen netip.Addr) {
	best, _ := f.best()
	key := f.key
	if best.tcp != nil {
		key = best.tcp.Key
	}
	onThisPC := !f.loopbackLink && f.all(func(c contact) bool { return c.addr.Addr().IsLoopback() })
	if best.udp != nil || key.IsZero() || onThisPC || best.tcp != nil && len(f.pc.firewalled) == 0 {
		return
	}
	finding, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	hosts, _ := discovery.Find(finding, discovery.Options{Listen: config.Listen, Home: config.Home}) // a search that cannot run finds none
	at := slices.IndexFunc(hosts, func(host discovery.Host) bool { return host.Key == key })
	if at < 0 {
		return
	}
	// A link cannot say which adapter a link-local address is on, and a host may only now have started.
	found := hosts[at].Address
	if i := slices.IndexFunc(f.contacts, func(c contact) bool { return sameAddr(c.addr, found) }); i >= 0 {
		f.contacts[i] = contactAll(ctx, listen, []netip.AddrPort{found})[0]
	} else {
		f.elsewhere = found
	}
}

func sameAddr(a, b netip.AddrPort) bool {
	return a.Addr().WithZone("") == b.Addr().WithZone("") && a.Port() == b.Port()
}

func (f facts) all(holds func(contact) bool) bool {
	return !slices.ContainsFunc(f.contacts, func(c contact) bool { return !holds(c) })
}

// misaddressed explains a host that the addresses given do not lead to, if that is what is wrong.
func (f facts) misaddressed() (report Report, ok bool) {
	best, found := f.best()
	switch {
	case best.udp != nil, f.refused != nil && found:
		return Report{}, false
	case f.loopbackLink && !found:
		step := words.New("doctor.loopback_link.step")
		if f.elsewhere.IsValid() {
			step = words.New("doctor.found_elsewhere.step")
		}
		return newReport(CauseLoopbackLink, words.New("doctor.loopback_link.summary"), step), true
	case f.elsewhere.IsValid() && !found:
		return newReport(CauseAddressChanged, words.New("doctor.address_changed.summary"), words.New("doctor.found_elsewhere.step")), true
	case f.elsewhere.IsValid() && f.elsewhere.Addr().Is4() == best.addr.Addr().Is4(): // a firewall may block one family alone
		return newReport(CauseAnswersElsewhere, words.New("doctor.answers_elsewhere.summary"), words.New("doctor.answers_elsewhere.step")), true
	case f.refused != nil:
		return Report{}, false
	case f.all(func(c contact) bool { return c.forbidden || c.unroutable }) && !f.all(func(c contact) bool { return c.unroutable }):
		return newReport(CauseOwnFirewall, words.New("doctor.own_firewall.summary"), words.New("doctor.own_firewall.step", "port", f.contacts[0].addr.Port())), true
	case len(f.pc.networks) > 0 && f.all(f.lacksFamily):
		family := "IPv6"
		if f.contacts[0].addr.Addr().Is4() {
			family = "IPv4"
		}
		return newReport(CauseNoRoute, words.New("doctor.no_route.summary", "family", family), words.New("doctor.no_route.step")), true
	}
	return Report{}, false
}

// lacksFamily reports whether this PC has neither a route to a contact nor an address of its kind.
func (f facts) lacksFamily(c contact) bool {
	return c.unroutable && !slices.ContainsFunc(f.pc.networks, func(network netif.Network) bool {
		return network.Prefix.Addr().Is4() == c.addr.Addr().Is4()
	})
}

// addressChecks says where the doctor has looked besides, or instead of, the host's PC.
func (f facts) addressChecks() (checks []Check) {
	if _, found := f.best(); f.loopbackLink {
		checks = append(checks, Check{Name: words.New("doctor.check.link").String(), OK: found, Detail: words.New("doctor.check.loopback_link").String()})
	}
	if f.elsewhere.IsValid() {
		checks = append(checks, Check{Name: words.New("doctor.check.search").String(), OK: true, Detail: words.New("doctor.check.found_at", "address", f.elsewhere).String()})
	}
	return checks
}
