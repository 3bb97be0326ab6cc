package doctor

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/logs"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/link"
)

// maxAddrs is as many as an invite link carries.
const maxAddrs = 16

// errNoAddress never quotes the text, which may be a link that lost its start.
var errNoAddress = words.Error("doctor.no_address")

type target struct {
	addrs []netip.AddrPort
	key   link.Key // zero if any will do
	// loopbackLink says that the addresses are a link's, and lead nowhere but to this PC.
	loopbackLink bool
}

func readTarget(ctx context.Context, config Config, listen netip.Addr) (host target, err error) {
	if invite.IsLink(config.Host) {
		var parsed invite.Link
		parsed, err = invite.Parse(config.Host)
		host = target{addrs: parsed.Addrs, key: parsed.Host}
		host.loopbackLink = !listen.IsLoopback() && !slices.ContainsFunc(host.addrs, func(addr netip.AddrPort) bool { return !addr.Addr().IsLoopback() })
	} else {
		host.key = config.HostKey
		host.addrs, err = lookUp(ctx, strings.TrimSpace(config.Host), listen)
	}
	if err != nil {
		return target{}, err
	}
	host.addrs = slices.DeleteFunc(host.addrs, func(addr netip.AddrPort) bool {
		return addr.Addr().IsUnspecified() || addr.Addr().IsMulticast()
	})
	if len(host.addrs) == 0 {
		return target{}, errNoAddress
	}
	if listen.IsLoopback() {
		host.addrs = slices.DeleteFunc(host.addrs, func(addr netip.AddrPort) bool { return !addr.Addr().IsLoopback() })
		if len(host.addrs) == 0 {
			return target{}, words.Error("doctor.loopback_only")
		}
	}
	for _, addr := range host.addrs {
		if host.key.IsZero() && config.Home != nil {
			host.key, _ = config.Home.Pinned(addr)
		}
	}
	return host, nil
}

// lookUp reads address[:port]. On loopback no name server is asked.
func lookUp(ctx context.Context, text string, listen netip.Addr) ([]netip.AddrPort, error) {
	name, digits, err := net.SplitHostPort(text)
	if err != nil {
		name, digits = strings.Trim(text, "[]"), strconv.Itoa(invite.DefaultPort)
	}
	if name == "localhost" {
		name = "127.0.0.1"
	}
	port, portErr := strconv.ParseUint(digits, 10, 16)
	_, notNumeric := netip.ParseAddr(name)
	if portErr != nil || port == 0 || notNumeric != nil && (listen.IsLoopback() || logs.Clean(name) != name) {
		return nil, errNoAddress
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	if err != nil {
		return nil, errNoAddress
	}
	var addrs []netip.AddrPort
	for _, ip := range ips[:min(len(ips), maxAddrs)] {
		addrs = append(addrs, netip.AddrPortFrom(ip.Unmap(), uint16(port)))
	}
	return addrs, nil
}
