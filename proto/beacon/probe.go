package beacon

import (
	"encoding/binary"
	"math"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// The link starts no datagram with a byte from 0xF0 up, so one socket serves both.
	probePrefix = "\xF0LAMP"
	replyPrefix = "\xF1LAMP"
	// version is the sender's own. Readers accept any from 1 up.
	version = 1

	versionAt  = len(probePrefix)
	nonceAt    = versionAt + 1
	headerSize = nonceAt + len(Nonce{})
	playersAt  = headerSize + len(link.Key{})
	nameAt     = playersAt + 2

	// ProbeSize is the least size of a probe. Its padding exceeds the largest
	// reply, so a forged sender address gains nothing.
	ProbeSize = 256
)

// Nonce ties a reply to its probe. A searcher draws a new one at random for each.
type Nonce [8]byte

// Probe appends a probe to dst.
func Probe(dst []byte, nonce Nonce) []byte {
	dst = appendHeader(dst, probePrefix, nonce)
	return append(dst, make([]byte, ProbeSize-headerSize)...)
}

// IsProbe reports whether datagram is a probe that [Answer] would answer.
func IsProbe(datagram []byte) bool {
	return len(datagram) >= ProbeSize && hasHeader(datagram, probePrefix)
}

// Answer appends the reply to probe to dst. The reply is never larger than the
// probe. ok is false, and dst unchanged, if probe is not one.
func Answer(dst, probe []byte, info Info) (reply []byte, ok bool) {
	if !IsProbe(probe) {
		return dst, false
	}
	players := min(max(info.Players, 0), math.MaxUint16)
	dst = appendHeader(dst, replyPrefix, Nonce(probe[nonceAt:]))
	dst = append(dst, info.Key[:]...)
	dst = binary.BigEndian.AppendUint16(dst, uint16(players))
	dst = appendText(dst, fit(info.Name, maxName))
	return appendText(dst, fit(info.Build, maxBuild)), true
}

// ParseReply reads a reply, ignoring what a later version appended. The name
// and build that it returns hold no control characters.
func ParseReply(datagram []byte) (nonce Nonce, info Info, ok bool) {
	if len(datagram) < nameAt || !hasHeader(datagram, replyPrefix) {
		return Nonce{}, Info{}, false
	}
	name, rest, hasName := cutText(datagram[nameAt:])
	build, _, hasBuild := cutText(rest)
	if !hasName || !hasBuild {
		return Nonce{}, Info{}, false
	}
	return Nonce(datagram[nonceAt:]), Info{
		Key:     link.Key(datagram[headerSize:]),
		Name:    fit(name, maxName),
		Build:   fit(build, maxBuild),
		Players: int(binary.BigEndian.Uint16(datagram[playersAt:])),
	}, true
}

func appendHeader(dst []byte, prefix string, nonce Nonce) []byte {
	dst = append(dst, prefix...)
	dst = append(dst, version)
	return append(dst, nonce[:]...)
}

func hasHeader(datagram []byte, prefix string) bool {
	return string(datagram[:versionAt]) == prefix && datagram[versionAt] != 0
}

func appendText(dst []byte, text string) []byte {
	return append(append(dst, byte(len(text))), text...)
}

func cutText(data []byte) (text string, rest []byte, ok bool) {
	if len(data) == 0 || int(data[0]) >= len(data) {
		return "", nil, false
	}
	end := 1 + int(data[0])
	return string(data[1:end]), data[end:], true
}

// Answers reports whether reply is a whole reply to this very probe.
func Answers(reply, probe []byte) bool {
	nonce, _, ok := ParseReply(reply)
	return ok && IsProbe(probe) && nonce == Nonce(probe[nonceAt:])
}
