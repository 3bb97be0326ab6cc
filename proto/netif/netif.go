// Package netif lists the networks that this PC is on, for announcing a host
// and for looking for one. Nothing is cached: VPNs come and go while Lamplight runs.
package netif

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
)

// Network is one address of one interface.
type Network struct {
	Interface net.Interface
	// Prefix is this PC's address with the length of its subnet.
	Prefix netip.Prefix
}

// List returns the networks that a socket bound to listen is on: all of them
// for a wildcard or the zero address. Loopback and interfaces that are down are
// left out, as is whatever the system fails to describe. Where the system lists
// nothing at all, the result is one guessed network, or none.
func List(listen netip.Addr) []Network { return list(listen, net.Interfaces) }

func list(listen netip.Addr, system func() ([]net.Interface, error)) []Network {
	interfaces, err := system()
	if err != nil {
		return guess(listen)
	}
	wildcard := !listen.IsValid() || listen.IsUnspecified()
	addressesOf := addressTable()
	var networks []Network
	for _, iface := range interfaces {
		if iface.Flags&net.FlagUp == 0 || iface.Flags&net.FlagLoopback != 0 {
			continue
		}
		for _, prefix := range addressesOf(iface) {
			if wildcard || prefix.Addr() == listen.Unmap() {
				networks = append(networks, Network{Interface: iface, Prefix: prefix})
			}
		}
	}
	return networks
}

// guess names the one address that can be learned without a list of interfaces.
func guess(listen netip.Addr) []Network {
	if !listen.IsValid() || listen.IsUnspecified() {
		// Connecting a UDP socket sends nothing. It makes the system choose a source address.
		socket, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(Everyone(), 1)))
		if err != nil {
			return nil
		}
		defer socket.Close()
		local, _ := socket.LocalAddr().(*net.UDPAddr)
		listen = local.AddrPort().Addr().Unmap()
	}
	if !listen.IsGlobalUnicast() {
		return nil
	}
	return []Network{{Interface: net.Interface{Name: "unknown"}, Prefix: netip.PrefixFrom(listen, listen.BitLen())}}
}

// Multicast returns those of networks on which Lamplight uses mDNS, and their
// interfaces, each once.
func Multicast(networks []Network) (usable []Network, interfaces []net.Interface) {
	for _, network := range networks {
		if !network.Prefix.Addr().Is4() || network.Interface.Flags&net.FlagMulticast == 0 {
			continue
		}
		usable = append(usable, network)
		same := func(other net.Interface) bool { return other.Index == network.Interface.Index }
		if !slices.ContainsFunc(interfaces, same) {
			interfaces = append(interfaces, network.Interface)
		}
	}
	return usable, interfaces
}

// Firewalled returns those of networks on which this PC drops what it has not asked for, and so
// the replies to a broadcast. It takes a tenth of a second if there are any.
func Firewalled(networks []Network) (firewalled []Network) {
	drops := make([]bool, len(networks))
	var tests sync.WaitGroup
	for i, network := range networks {
		tests.Go(func() { drops[i] = network.dropsUnasked() })
	}
	tests.Wait()
	for i, network := range networks {
		if drops[i] {
			firewalled = append(firewalled, network)
		}
	}
	return firewalled
}

// ParseListen reads ADDRESS:PORT. ADDRESS is an IP address, "localhost", or
// empty for every network. No name is ever looked up.
func ParseListen(text string) (netip.AddrPort, error) {
	host, portText, splitErr := net.SplitHostPort(text)
	switch host {
	case "":
		host = "0.0.0.0"
	case "localhost":
		host = "127.0.0.1"
	}
	address, addressErr := netip.ParseAddr(host)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if splitErr != nil || addressErr != nil || portErr != nil {
		return netip.AddrPort{}, fmt.Errorf("%q is not an address and a port, such as 127.0.0.1:31620", text)
	}
	return netip.AddrPortFrom(address.Unmap(), uint16(port)), nil
}
