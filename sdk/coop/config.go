package coop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// Key is who a player or a host is. Names are only labels.
type Key = link.Key

// Profile describes a game: its team size, channels and flags.
type Profile = profile.Profile

// LoadProfile returns a built-in profile by its id, or reads one from a file.
func LoadProfile(idOrPath string) (*Profile, error) { return profile.Load(idOrPath) }

// ParseProfile reads a profile's text, such as a file embedded in the game.
func ParseProfile(text []byte) (*Profile, error) { return profile.Parse(text) }

// Config says who connects to which host.
type Config struct {
	// Host is an invite link or address[:port]. Empty means the host last joined.
	// Dial searches the network for the host whenever it does not answer; for one
	// that is named by its address alone, only once it has answered there.
	Host string
	// HostKey is the key that the host at an address must have. If it is zero,
	// the key first seen at that address is required ever after.
	HostKey Key
	// Also lists more addresses to try, for a host whose key is known.
	Also []netip.AddrPort
	// Home holds the player's key. Nil means the default data folder.
	Home *home.Folder
	// Name renames the player. Empty means $LAMPLIGHT_NAME for a game that Dials,
	// and failing that the name in Home.
	Name string

	// Profile is the game's, and GameBuild its version. Both must match the team's.
	Profile   *Profile
	GameBuild string
	// Launcher connects in a launcher's role, with no Profile: it drives the
	// lobby and watches hunts, but stands on no map.
	Launcher bool
	// WantsSeat takes a seat in the team of whoever lets this player in, if they offer one.
	WantsSeat bool
	// Build is the Lamplight build to report. Empty means this one.
	Build string

	// Listen is the local address to send from; its port is ignored. A loopback
	// address keeps all traffic on loopback. Empty means $LAMPLIGHT_LISTEN for a
	// game that Dials, and failing that any address.
	Listen string
}

// lookupTimeout bounds Dial's wait for a host's name to resolve.
const lookupTimeout = 5 * time.Second

// target is the host to reach.
type target struct {
	addrs  []netip.AddrPort
	key    Key // zero until first contact
	secret []byte
}

// check fills in the defaults and refuses what the host would.
func (c *Config) check() (err error) {
	if c.Launcher == (c.Profile != nil) {
		return errors.New("coop: a game needs a Profile, and a launcher has none")
	}
	c.Build = cmp.Or(c.Build, build.Name())
	c.Build, c.GameBuild = strings.ToValidUTF8(c.Build, "?"), strings.ToValidUTF8(c.GameBuild, "?")
	if c.Name == "" && c.Home != nil {
		c.Name = c.Home.Name()
	}
	if c.Name != "" {
		c.Name, err = label.Clean(c.Name)
	}
	return err
}

func (c *Config) role() pb.Role {
	if c.Launcher {
		return pb.Role_ROLE_LAUNCHER
	}
	return pb.Role_ROLE_GAME
}

// maxAddrs bounds the addresses that are raced: a link's, and as many again.
const maxAddrs = 32

// add takes the addresses that are new, and reports whether there were any. With
// no key to tell the host by, it takes none.
func (t *target) add(addrs []netip.AddrPort) (added bool) {
	for _, addr := range addrs {
		if !t.key.IsZero() && addr.IsValid() && !slices.Contains(t.addrs, addr) {
			if len(t.addrs) >= maxAddrs {
				t.addrs = slices.Delete(t.addrs, maxAddrs/2, maxAddrs/2+1)
			}
			t.addrs, added = append(t.addrs, addr), true
		}
	}
	return added
}

// target is the host that Host names. Where the player chose a host and not an
// address, the addresses that it had before are tried too.
func (c *Config) target() (target, error) {
	t, err := c.named()
	if err != nil {
		return t, err
	}
	t.add(c.Also)
	if c.Home != nil && (t.secret != nil || !c.HostKey.IsZero()) {
		for _, known := range c.Home.Hosts() {
			if known.Key == t.key {
				t.add(known.Addrs)
			}
		}
	}
	return t, nil
}

func (c *Config) named() (target, error) {
	host := strings.TrimSpace(c.Host)
	switch {
	case invite.IsLink(host):
		parsed, err := invite.Parse(host)
		if err == nil && len(parsed.Addrs) == 0 {
			err = words.Error("client.link_without_address")
		}
		return target{addrs: parsed.Addrs, key: parsed.Host, secret: parsed.Secret[:]}, err
	case host != "":
		addrs, err := resolve(host)
		key := c.HostKey
		for _, addr := range addrs {
			if key.IsZero() && c.Home != nil {
				key, _ = c.Home.Pinned(addr)
			}
		}
		return target{addrs: addrs, key: key}, err
	case c.Home != nil:
		if last, ok := c.Home.LastHost(); ok && len(last.Addrs) > 0 {
			return target{addrs: last.Addrs, key: last.Key}, nil
		}
	}
	return target{}, words.Error("client.no_last_host")
}

// resolve reads address[:port], where the address may be a name.
func resolve(text string) ([]netip.AddrPort, error) {
	quoted := strconv.Quote(label.Safe(text, 80))
	unfit := words.Error("client.not_an_address", "text", quoted)
	name, port := strings.Trim(text, "[]"), uint64(invite.DefaultPort)
	if host, digits, err := net.SplitHostPort(text); err == nil {
		if port, err = strconv.ParseUint(digits, 10, 16); err != nil || port == 0 {
			return nil, unfit
		}
		name = host
	}
	ips := make([]netip.Addr, 1)
	var err error
	if ips[0], err = netip.ParseAddr(name); err != nil {
		if name == "" || strings.ContainsAny(name, " \t\r\n/:") {
			return nil, unfit
		}
		ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
		defer cancel()
		if ips, err = lookUp(ctx, name); err != nil {
			return nil, words.Error("client.address_not_found", "text", quoted)
		}
	}
	var addrs []netip.AddrPort
	for _, ip := range ips {
		if ip.IsUnspecified() || ip.IsMulticast() {
			return nil, unfit
		}
		addrs = append(addrs, netip.AddrPortFrom(ip.Unmap(), uint16(port)))
	}
	return addrs, nil
}

// localAddr picks the address to bind, and drops the host's addresses that a
// loopback socket cannot reach. A host on this PC opens no socket to the network.
func (t *target) localAddr(listen string) (*net.UDPAddr, error) {
	remote := func(addr netip.AddrPort) bool { return !addr.Addr().IsLoopback() }
	local := &net.UDPAddr{}
	if listen != "" {
		var err error
		if local, err = net.ResolveUDPAddr("udp", listen); err != nil {
			return nil, fmt.Errorf("cannot listen on %q: give ADDRESS:PORT (%w)", listen, err)
		}
		local.Port = 0
	}
	if local.IP.IsLoopback() {
		if t.addrs = slices.DeleteFunc(slices.Clone(t.addrs), remote); len(t.addrs) == 0 {
			return nil, words.Error("client.host_beyond_loopback")
		}
	} else if listen == "" && !slices.ContainsFunc(t.addrs, remote) {
		local.IP = net.IPv6loopback
		if slices.ContainsFunc(t.addrs, func(addr netip.AddrPort) bool { return addr.Addr().Is4() }) {
			local.IP = net.IPv4(127, 0, 0, 1)
		}
	}
	return local, nil
}
