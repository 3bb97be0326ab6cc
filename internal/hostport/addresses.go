package hostport

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/netif"
)

// maxAddresses covers a LAN, several VPNs and their IPv6 twins, and keeps an
// invite link short enough to paste into a chat.
const maxAddresses = 10

// rank orders networks by how likely a friend is to be on them.
type rank int

const (
	rankVPN rank = iota
	rankLAN
	rankIPv6
	rankVirtual
)

// Addresses returns the addresses worth putting in an invite link for a socket
// bound to listen, best first and never none. Loopback is among them only if
// listen is loopback or the PC is on no network.
func Addresses(listen netip.AddrPort) []netip.AddrPort {
	if address := listen.Addr().Unmap(); address.IsValid() && !address.IsUnspecified() {
		return []netip.AddrPort{netip.AddrPortFrom(address, listen.Port())}
	}
	return Best(netif.List(listen.Addr()), listen)
}

// Best is Addresses for a list of networks, which it sorts.
func Best(networks []netif.Network, listen netip.AddrPort) []netip.AddrPort {
	slices.SortStableFunc(networks, func(a, b netif.Network) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	served := servedBy(listen, networks)
	var addresses []netip.AddrPort
	for _, network := range served {
		if needed(network, served) && len(addresses) < maxAddresses {
			addresses = append(addresses, netip.AddrPortFrom(network.Prefix.Addr(), listen.Port()))
		}
	}
	if len(addresses) == 0 {
		return []netip.AddrPort{netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), listen.Port())}
	}
	return addresses
}

func servedBy(listen netip.AddrPort, networks []netif.Network) []netif.Network {
	return slices.DeleteFunc(slices.Clone(networks), func(n netif.Network) bool { return n.Prefix.Addr().Is6() && !listen.Addr().Is6() })
}

// needed reports whether a link should carry a network's address.
func needed(network netif.Network, all []netif.Network) bool {
	switch address := network.Prefix.Addr(); {
	case isDiscreet(address):
		return true
	case address.IsGlobalUnicast():
		// A public IPv6 address tells a chat where the host lives, so it is for an adapter that has no other.
		return !slices.ContainsFunc(all, func(other netif.Network) bool {
			return other.Interface.Name == network.Interface.Name && isDiscreet(other.Prefix.Addr())
		})
	default:
		// An adapter gives itself a link-local address whether or not it leads anywhere.
		return address.IsLinkLocalUnicast() && !slices.ContainsFunc(all, func(other netif.Network) bool {
			return other.Prefix.Addr().IsGlobalUnicast() && (!other.IsVirtual() || network.IsVirtual())
		})
	}
}

func isDiscreet(address netip.Addr) bool {
	return address.Is4() && address.IsGlobalUnicast() || address.IsPrivate()
}

// Stranded reports whether a socket that listens on every network is on none that could lead to a friend.
func Stranded(networks []netif.Network, listen netip.AddrPort) bool {
	return listen.Addr().Unmap().IsUnspecified() && !slices.ContainsFunc(servedBy(listen, networks), leadsOut)
}

// leadsOut goes by more than an adapter's name, since Hyper-V gives such a name to a real LAN too.
// On a network of its own virtual machines, a PC has the first address.
func leadsOut(network netif.Network) bool {
	address := network.Prefix.Addr()
	ownMachines := network.IsVirtual() && address == network.Prefix.Masked().Addr().Next()
	return address.IsGlobalUnicast() && !network.IsUnplugged() && !ownMachines
}

func rankOf(network netif.Network) rank {
	switch {
	case network.IsVirtual():
		return rankVirtual
	case network.Prefix.Addr().Is6():
		return rankIPv6
	case network.IsVPN():
		return rankVPN
	default:
		return rankLAN
	}
}

// Local is where a program on this PC reaches a socket.
func Local(bound netip.AddrPort) netip.AddrPort {
	if bound.Addr().IsUnspecified() {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port())
	}
	return bound
}
