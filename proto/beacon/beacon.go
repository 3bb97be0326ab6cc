// Package beacon holds what a host and those who look for it agree on: the
// mDNS service, and the probe and reply that confirm a host is really there.
//
// mDNS only suggests addresses. A searcher sends a [Probe] to each, on the
// game's own port, and lists whoever gives an [Answer]. Both formats are frozen
// so that any build can find any other: a later version may append fields, and
// never moves or drops one. Nothing here is authenticated; the link's handshake
// is what proves that a host holds the key it claims.
package beacon

import (
	"encoding/hex"
	"unicode/utf8"

	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// Service is the DNS-SD service type of a host.
	Service = "_lamplight._udp"
	// Domain is the DNS-SD domain.
	Domain = "local."

	// maxName is room for 32 runes of any script.
	maxName = 128
	// maxBuild is room for a version or a whole commit hash.
	maxBuild = 64
)

// Info is what a host tells anyone who asks.
type Info struct {
	Key     link.Key
	Name    string
	Build   string
	Players int
}

// Instance returns a host's DNS-SD instance name. It comes from the key because
// players' names repeat and are not always ASCII.
func Instance(key link.Key) string {
	const idBytes = 6 // 48 bits do not collide on one network
	return "lamplight-" + hex.EncodeToString(key[:idBytes])
}

// TXT returns the strings of a host's TXT record, for general mDNS browsers.
// Players is left out, since a cached record would soon be wrong.
func TXT(info Info) []string {
	return []string{
		"txtvers=1",
		"key=" + info.Key.String(),
		"name=" + fit(info.Name, maxName),
		"build=" + fit(info.Build, maxBuild),
	}
}

// fit makes text safe to print, and cuts it between runes to at most limit bytes.
func fit(text string, limit int) string {
	text = label.Safe(text, limit)
	if len(text) <= limit {
		return text
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
