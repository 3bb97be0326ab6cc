package netif

import (
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// echoPatience is ample for a datagram that never leaves the kernel.
const echoPatience = 50 * time.Millisecond

// dropsUnasked broadcasts one byte, and sees whether this PC's own copy gets in.
func (n Network) dropsUnasked() bool {
	everyone, ok := n.Broadcast()
	family := "udp4"
	if !ok {
		everyone, ok = n.AllNodes()
		family = "udp6"
	}
	if !ok {
		return false
	}
	socket, err := net.ListenUDP(family, nil)
	if err != nil {
		return false
	}
	defer socket.Close()
	local, _ := socket.LocalAddr().(*net.UDPAddr)
	echo := make([]byte, 1)
	_ = socket.SetWriteDeadline(time.Now().Add(echoPatience))
	if _, err := socket.WriteToUDPAddrPort(echo, netip.AddrPortFrom(everyone, local.AddrPort().Port())); err != nil {
		return false
	}
	// A busy PC may pass a deadline before it has tried to read.
	for range 2 {
		_ = socket.SetReadDeadline(time.Now().Add(echoPatience))
		if _, err := socket.Read(echo); err == nil {
			return false
		}
	}
	return true
}

// Heard returns the addresses on some networks that the system has a hardware address for. A PC
// is among them once it has tried to send to this one, even if a firewall dropped what it sent.
func Heard(networks []Network) (addresses []netip.Addr) {
	table, err := syscall.NetlinkRIB(unix.RTM_GETNEIGH, unix.AF_UNSPEC)
	if err != nil {
		return nil
	}
	messages, _ := syscall.ParseNetlinkMessage(table) // none, if it is malformed
	for _, message := range messages {
		index, address := parseNeighbour(message.Data)
		at := slices.IndexFunc(networks, func(n Network) bool { return n.Interface.Index == index && n.Prefix.Contains(address) })
		if message.Header.Type != unix.RTM_NEWNEIGH || at < 0 {
			continue
		}
		if address.IsLinkLocalUnicast() {
			address = address.WithZone(networks[at].Interface.Name)
		}
		addresses = append(addresses, address)
	}
	slices.SortFunc(addresses, netip.Addr.Compare)
	return addresses
}

// parseNeighbour reads a struct ndmsg and its attributes. The address is zero unless the PC has been heard.
func parseNeighbour(data []byte) (index int, address netip.Addr) {
	const (
		indexAt, stateAt = 4, 8
		heard            = unix.NUD_REACHABLE | unix.NUD_STALE | unix.NUD_DELAY | unix.NUD_PROBE | unix.NUD_PERMANENT
	)
	if len(data) < unix.SizeofNdMsg || binary.NativeEndian.Uint16(data[stateAt:])&heard == 0 {
		return 0, netip.Addr{}
	}
	for rest := data[unix.SizeofNdMsg:]; len(rest) >= unix.SizeofRtAttr; {
		size, kind := int(binary.NativeEndian.Uint16(rest)), binary.NativeEndian.Uint16(rest[2:])
		if size < unix.SizeofRtAttr || size > len(rest) {
			break
		}
		if kind == unix.NDA_DST {
			address, _ = netip.AddrFromSlice(rest[unix.SizeofRtAttr:size])
		}
		rest = rest[min(len(rest), (size+unix.RTA_ALIGNTO-1)&^(unix.RTA_ALIGNTO-1)):]
	}
	return int(binary.NativeEndian.Uint32(data[indexAt:])), address
}
