package discovery

import (
	"bytes"
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// probeEvery keeps pings fresh at 256 bytes a second for each address.
	probeEvery = time.Second
	// moveAfter is how long a host's listed address may be silent before another takes its place.
	moveAfter = 2500 * time.Millisecond
	// goneAfter lets a host lose four probes in a row and stay listed.
	goneAfter = 5500 * time.Millisecond
	// forgetAfter spans three mDNS browses, so one lost answer forgets nothing.
	forgetAfter = 10 * time.Second
	// Strangers on a public VPN can claim anything; these bound our memory and traffic.
	maxCandidates = 512
	maxHosts      = 128
)

type reply struct {
	nonce beacon.Nonce
	info  beacon.Info
	from  netip.AddrPort
	at    time.Time
}

type probe struct {
	sent time.Time
	// broadcast lets any number of hosts answer.
	broadcast bool
}

type listing struct {
	host  Host
	heard time.Time
}

// table decides whom to probe and whom to list. It owns no socket or clock.
type table struct {
	candidates map[netip.AddrPort]time.Time // when last suggested or heard
	probes     map[beacon.Nonce]probe
	hosts      map[link.Key]listing
}

func newTable() *table {
	return &table{
		candidates: map[netip.AddrPort]time.Time{},
		probes:     map[beacon.Nonce]probe{},
		hosts:      map[link.Key]listing{},
	}
}

// suggest notes an address, and reports whether it is new and so due a probe at once.
func (t *table) suggest(address netip.AddrPort, now time.Time) bool {
	_, known := t.candidates[address]
	if !known && len(t.candidates) >= maxCandidates {
		return false
	}
	t.candidates[address] = now
	return !known
}

func (t *table) probed(nonce beacon.Nonce, sent probe) {
	t.probes[nonce] = sent
}

// answered lists the sender of a reply to one of our probes. A host keeps its
// address while that answers, unless one of a wider reach answers too.
func (t *table) answered(r reply) {
	question, asked := t.probes[r.nonce]
	old, listed := t.hosts[r.info.Key]
	if !asked || !listed && len(t.hosts) >= maxHosts {
		return
	}
	if !question.broadcast {
		delete(t.probes, r.nonce)
	}
	t.suggest(r.from, r.at)
	if listed && old.host.Address != r.from {
		silent := r.at.Sub(old.heard) > moveAfter
		better := reach(r.from.Addr()) > reach(old.host.Address.Addr())
		if !silent && !better {
			return
		}
	}
	t.hosts[r.info.Key] = listing{heard: r.at, host: Host{
		Key:     r.info.Key,
		Name:    r.info.Name,
		Address: r.from,
		Build:   r.info.Build,
		Players: r.info.Players,
		Ping:    r.at.Sub(question.sent),
	}}
}

// reach orders addresses by how many friends could use them.
func reach(address netip.Addr) int {
	switch {
	case address.IsLoopback():
		return 0
	case address.IsLinkLocalUnicast():
		return 1
	default:
		return 2
	}
}

// round forgets what has gone silent and returns the addresses to probe now.
func (t *table) round(now time.Time) []netip.AddrPort {
	maps.DeleteFunc(t.candidates, func(_ netip.AddrPort, seen time.Time) bool { return now.Sub(seen) > forgetAfter })
	maps.DeleteFunc(t.probes, func(_ beacon.Nonce, p probe) bool { return now.Sub(p.sent) > moveAfter })
	maps.DeleteFunc(t.hosts, func(_ link.Key, l listing) bool { return now.Sub(l.heard) > goneAfter })
	return slices.Collect(maps.Keys(t.candidates))
}

func (t *table) list() []Host {
	var hosts []Host
	for _, l := range t.hosts {
		hosts = append(hosts, l.host)
	}
	slices.SortFunc(hosts, func(a, b Host) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), bytes.Compare(a.Key[:], b.Key[:]))
	})
	return hosts
}
