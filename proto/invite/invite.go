// Package invite is how a host lets a player in: the link that skips the knock,
// and the code that both screens show during one.
//
// # The link
//
// A link is "lamplight://v1/" and then these bytes in base 32 (the alphabet of
// RFC 4648 in lower case, unpadded). Numbers are big-endian.
//
//	32  the host's public key
//	16  the secret
//	 1  the number of addresses, 0 to 16, and for each:
//	      1        bit 0: IPv6; bit 1: a port follows; the other bits are 0
//	      4 or 16  the IP address
//	      0 or 2   the UDP port, left out when it is 31620
//	 4  CRC-32 (IEEE) of the bytes above
//
// Letters and digits pass through chats and Markdown untouched, and they stand
// in the URL's path because URL handlers reject a host name that long. A reader
// ignores letter case and white space. The bytes say where they end, so it also
// ignores whatever follows them.
//
// # The knock code
//
// Take the SHA-256 of "lamplight knock", the host's key and the player's key.
// Read its first 8 bytes as a big-endian number, modulo 1,000,000, and write it
// as two groups of three digits: "042 917". The code lets a host tell a friend
// from a stranger who knocks under the same name. It is too short to stop
// someone who knows both keys and searches for a third with the same code; a
// link, which carries the host's whole key, has no such limit.
package invite

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"net/netip"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/link"
)

// DefaultPort is the UDP port of a host whose address names none.
const DefaultPort = 31620

const (
	scheme   = "lamplight://"
	version  = "v1"
	alphabet = "abcdefghijklmnopqrstuvwxyz234567"
	// maxAddrs covers a PC with several adapters and VPNs, and keeps the longest
	// link (587 characters) within a chat message.
	maxAddrs = 16

	tagIPv6 = 1 << 0
	tagPort = 1 << 1
)

// Secret proves to a host that a player was given its link.
type Secret [16]byte

// Link is all that a player needs to find a host, recognize it and be let in.
type Link struct {
	Host   link.Key
	Secret Secret
	Addrs  []netip.AddrPort // best first
}

// String returns the link to hand out, secret included. It carries the first 16
// distinct valid addresses, without IPv6 zones, which mean nothing on another PC.
func (l Link) String() string {
	addrs := portable(l.Addrs)
	data := slices.Concat(l.Host[:], l.Secret[:], []byte{byte(len(addrs))})
	for _, addr := range addrs {
		data = appendAddr(data, addr)
	}
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return scheme + version + "/" + encoding().EncodeToString(data)
}

func encoding() *base32.Encoding {
	return base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)
}

func portable(addrs []netip.AddrPort) []netip.AddrPort {
	var kept []netip.AddrPort
	for _, addr := range addrs {
		addr = netip.AddrPortFrom(addr.Addr().Unmap().WithZone(""), addr.Port())
		if addr.IsValid() && addr.Port() != 0 && len(kept) < maxAddrs && !slices.Contains(kept, addr) {
			kept = append(kept, addr)
		}
	}
	return kept
}

func appendAddr(data []byte, addr netip.AddrPort) []byte {
	tag := len(data)
	data = append(append(data, 0), addr.Addr().AsSlice()...)
	if addr.Addr().Is6() {
		data[tag] |= tagIPv6
	}
	if addr.Port() != DefaultPort {
		data[tag] |= tagPort
		data = binary.BigEndian.AppendUint16(data, addr.Port())
	}
	return data
}

// KnockCode returns the six digits that a host and a knocking player compare.
func KnockCode(host, player link.Key) string {
	sum := sha256.Sum256(slices.Concat([]byte("lamplight knock"), host[:], player[:]))
	code := binary.BigEndian.Uint64(sum[:]) % 1_000_000
	return fmt.Sprintf("%03d %03d", code/1000, code%1000)
}
