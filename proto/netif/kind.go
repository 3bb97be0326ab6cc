package netif

import (
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"
)

const (
	// sweepBits is the largest subnet that is ever probed address by address.
	sweepBits = 24
	// pairBits is a subnet too small to set a broadcast address aside.
	pairBits = 31
	// sleepGap is far more than a busy PC delays a ticker of a second or two.
	sleepGap = 10 * time.Second
)

// Everyone is the broadcast address that needs no knowledge of the subnet.
func Everyone() netip.Addr { return netip.AddrFrom4([4]byte{255, 255, 255, 255}) }

// The VPNs that hand out addresses from a range of their own.
const (
	Tailscale = "Tailscale"
	Hamachi   = "Hamachi"
	Radmin    = "Radmin VPN"
)

// VPNOf names the VPN that an address suggests, or returns "".
func VPNOf(address netip.Addr) string {
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	switch {
	case within("100.64.0.0/10"), within("fd7a:115c:a1e0::/48"):
		return Tailscale
	case within("25.0.0.0/8"):
		return Hamachi
	case within("26.0.0.0/8"):
		return Radmin
	}
	return ""
}

// IsVirtual guesses whether the network leads only to this PC's virtual machines.
func (n Network) IsVirtual() bool {
	return n.named("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
}

// IsUnplugged reports whether the adapter has lost its connection, which may leave it its address.
func (n Network) IsUnplugged() bool {
	return n.Interface.Flags&(net.FlagUp|net.FlagRunning) == net.FlagUp
}

// IsVPN guesses whether the network is a VPN's. The guess orders addresses and
// words advice; it never keeps an address from being tried.
func (n Network) IsVPN() bool {
	return n.isTunnel() || VPNOf(n.Prefix.Addr()) != "" && !n.isCarrier() ||
		n.named("tailscale", "zt", "zerotier", "feth", "wg", "ham", "radmin", "tun", "tap", "utun", "vpn")
}

// Broadcast returns the subnet's broadcast address, if the network carries one.
func (n Network) Broadcast() (netip.Addr, bool) {
	if !n.isEthernet() || !n.Prefix.Addr().Is4() || n.Prefix.Bits() >= pairBits {
		return netip.Addr{}, false
	}
	bytes := n.Prefix.Addr().As4()
	binary.BigEndian.PutUint32(bytes[:], binary.BigEndian.Uint32(bytes[:])|^uint32(0)>>n.Prefix.Bits())
	return netip.AddrFrom4(bytes), true
}

// AllNodes returns IPv6's stand-in for a broadcast address, if the network carries one.
func (n Network) AllNodes() (netip.Addr, bool) {
	if !n.isEthernet() || !n.Prefix.Addr().Is6() {
		return netip.Addr{}, false
	}
	return netip.IPv6LinkLocalAllNodes().WithZone(n.Interface.Name), true
}

// Around returns the other addresses that share both the network and a /24 with one of its IPv4
// addresses. It returns none on the internet, where they would be strangers'.
func (n Network) Around(address netip.Addr) []netip.Addr {
	if !address.Is4() || !n.Prefix.Contains(address) || n.isCarrier() || !address.IsPrivate() && !n.IsVPN() {
		return nil
	}
	return n.others(netip.PrefixFrom(address, max(n.Prefix.Bits(), sweepBits)))
}

// Neighbours returns the other addresses in a tunnel's own IPv4 subnet, if that
// is /24 or smaller. For any other network it returns none.
func (n Network) Neighbours() []netip.Addr {
	if !n.isTunnel() || !n.Prefix.Addr().Is4() || n.Prefix.Bits() < sweepBits {
		return nil
	}
	return n.others(n.Prefix)
}

// others lists the addresses that PCs other than this one can have in a subnet.
func (n Network) others(subnet netip.Prefix) []netip.Addr {
	var all []netip.Addr
	for address := subnet.Masked().Addr(); subnet.Contains(address); address = address.Next() {
		all = append(all, address)
	}
	if subnet.Bits() < pairBits {
		all = all[1 : len(all)-1]
	}
	return slices.DeleteFunc(all, func(address netip.Addr) bool { return address == n.Prefix.Addr() })
}

// isEthernet also goes by the hardware address, because on Windows Go sets no
// flag for an adapter that calls itself virtual.
func (n Network) isEthernet() bool {
	const macBytes = 6
	return n.Interface.Flags&net.FlagBroadcast != 0 || len(n.Interface.HardwareAddr) == macBytes
}

// isTunnel asks for an index because a guessed network has none.
func (n Network) isTunnel() bool {
	return n.Interface.Index != 0 && !n.isEthernet() && !n.isCarrier()
}

// isCarrier spots a modem, which looks like a tunnel but whose neighbours are strangers.
func (n Network) isCarrier() bool {
	return n.named("ppp", "ww", "rmnet", "pdp_ip", "cellular", "mobile")
}

func (n Network) named(prefixes ...string) bool {
	name := strings.ToLower(n.Interface.Name)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// Slept reports whether the PC slept between two ticks that were due a few
// seconds apart. It reads the wall clock, as the monotonic one may stop in sleep.
func Slept(before, after time.Time) bool {
	return after.Round(0).Sub(before.Round(0)) > sleepGap
}
