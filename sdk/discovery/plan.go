package discovery

import (
	"net/netip"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/beacon"
	"github.com/lamplight-coop/lamplight/proto/netif"
	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

const (
	// maxKnown is the addresses of the last dozen hosts or so.
	maxKnown = 64
	// maxPeers is a large tailnet. Those that are online come first.
	maxPeers = 512
	// maxHeard is more PCs than one has had dealings with on a home network.
	maxHeard = 64
)

// surroundings is what this PC knows of where hosts may be. Its methods turn
// that into addresses to probe, and never leave listen's networks.
type surroundings struct {
	listen   netip.Addr
	networks []netif.Network
	tailnet  tailscale.Status
	known    []home.Host
	heard    []netip.Addr // on the networks where this PC's firewall drops the replies to a broadcast
}

// broadcasts returns each network's broadcast address, at every usual port.
func (s surroundings) broadcasts() []netip.AddrPort {
	if s.listen.IsLoopback() {
		return nil
	}
	var addresses []netip.Addr
	for _, network := range s.networks {
		if address, ok := network.Broadcast(); ok {
			addresses = append(addresses, address)
		}
	}
	// Only a guessed network has no index.
	if len(s.networks) == 0 || s.networks[0].Interface.Index == 0 {
		addresses = append(addresses, netif.Everyone())
	}
	return distinct(atPorts(addresses, beacon.Ports()))
}

// multicasts is broadcasts for IPv6. A host replies from an address of the kind that it was asked
// from, so an interface with no IPv4 asks from each of its addresses, and any other from its link-local one.
func (s surroundings) multicasts() (targets []target) {
	for _, network := range s.networks {
		everyone, ok := network.AllNodes()
		hasIPv4 := slices.ContainsFunc(s.networks, func(other netif.Network) bool {
			return other.Interface.Index == network.Interface.Index && other.Prefix.Addr().Is4()
		})
		if own := network.Prefix.Addr(); ok && (own.IsLinkLocalUnicast() || !hasIPv4) {
			for _, address := range atPorts([]netip.Addr{everyone}, beacon.Ports()) {
				targets = append(targets, target{address: address, from: own, broadcast: true})
			}
		}
	}
	return targets
}

// sweep returns the addresses to probe one by one, likeliest first. A wide
// sweep adds the ports that a host moves to, and the peers said to be offline.
func (s surroundings) sweep(wide bool) []netip.AddrPort {
	known := s.knownAddresses()
	addresses := slices.Concat(s.heard[:min(len(s.heard), maxHeard)], s.peers(wide))
	for _, address := range known {
		addresses = append(addresses, address.Addr())
	}
	for _, network := range s.networks {
		addresses = append(addresses, network.Neighbours()...)
	}
	ports := beacon.Ports()
	if !wide {
		ports = ports[:1]
	}
	return distinct(append(known, atPorts(addresses, ports)...))
}

func (s surroundings) peers(offlineToo bool) []netip.Addr {
	if !s.listen.IsUnspecified() && !slices.Contains(s.tailnet.Self, s.listen) {
		return nil
	}
	var online, offline []netip.Addr
	for _, peer := range s.tailnet.Peers {
		if peer.Online {
			online = append(online, peer.Addrs[0])
		} else if offlineToo {
			// Online means in touch with Tailscale's servers. A peer can be reachable without that.
			offline = append(offline, peer.Addrs[0])
		}
	}
	all := slices.Concat(online, offline)
	return all[:min(len(all), maxPeers)]
}

func (s surroundings) knownAddresses() []netip.AddrPort {
	var addresses []netip.AddrPort
	for _, host := range s.known {
		for _, address := range host.Addrs {
			if len(addresses) < maxKnown && s.reaches(address.Addr()) {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

func (s surroundings) reaches(address netip.Addr) bool {
	if s.listen.IsLoopback() {
		return address.IsLoopback()
	}
	holds := func(network netif.Network) bool { return network.Prefix.Contains(address) }
	return s.listen.IsUnspecified() || slices.ContainsFunc(s.networks, holds) || slices.Contains(s.peers(true), address)
}

func atPorts(addresses []netip.Addr, ports []uint16) []netip.AddrPort {
	var all []netip.AddrPort
	for _, port := range ports {
		for _, address := range addresses {
			all = append(all, netip.AddrPortFrom(address, port))
		}
	}
	return all
}

// distinct drops repeats and keeps the order.
func distinct(addresses []netip.AddrPort) []netip.AddrPort {
	seen := map[netip.AddrPort]bool{}
	return slices.DeleteFunc(addresses, func(address netip.AddrPort) bool {
		repeated := seen[address]
		seen[address] = true
		return repeated
	})
}
