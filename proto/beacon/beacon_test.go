package beacon

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/lamplight-coop/lamplight/proto/link"
)

// The frozen bytes of version 1. If these tests need changing, old builds break.
var (
	frozenNonce = Nonce{1, 2, 3, 4, 5, 6, 7, 8}
	frozenInfo  = Info{Key: link.Key(bytes.Repeat([]byte{0xAA}, 32)), Name: "Åsa", Build: "1.2.3", Players: 258}
	frozenProbe = "\xF0LAMP\x01\x01\x02\x03\x04\x05\x06\x07\x08" + strings.Repeat("\x00", 242)
	frozenReply = "\xF1LAMP\x01\x01\x02\x03\x04\x05\x06\x07\x08" + strings.Repeat("\xAA", 32) + "\x01\x02\x04Åsa\x051.2.3"
)

func TestFormatsAreFrozen(t *testing.T) {
	if probe := Probe(nil, frozenNonce); string(probe) != frozenProbe {
		t.Errorf("probe is %x", probe)
	}
	if reply, _ := Answer(nil, []byte(frozenProbe), frozenInfo); string(reply) != frozenReply {
		t.Errorf("reply is %x", reply)
	}
}

func TestLaterVersionsAreUnderstood(t *testing.T) {
	probe, reply := []byte(frozenProbe+"more"), []byte(frozenReply+"more")
	probe[versionAt], reply[versionAt] = 9, 9
	if answer, _ := Answer(nil, probe, frozenInfo); string(answer) != frozenReply {
		t.Errorf("a later probe got %x", answer)
	}
	if nonce, info, ok := ParseReply(reply); !ok || nonce != frozenNonce || info != frozenInfo {
		t.Errorf("a later reply read as %v, %+v, %v", nonce, info, ok)
	}
}

func TestCutDatagramsAreRefused(t *testing.T) {
	for size := range len(frozenProbe) {
		if _, ok := Answer(nil, []byte(frozenProbe[:size]), frozenInfo); ok {
			t.Errorf("answered a probe of %d bytes", size)
		}
	}
	for size := range len(frozenReply) {
		if _, _, ok := ParseReply([]byte(frozenReply[:size])); ok {
			t.Errorf("read a reply of %d bytes", size)
		}
	}
}

func TestTXT(t *testing.T) {
	want := []string{"txtvers=1", "key=" + frozenInfo.Key.String(), "name=Åsa", "build=1.2.3"}
	if got := TXT(frozenInfo); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add([]byte(frozenProbe), strings.Repeat("灯", 200), strings.Repeat("9", 300), 1<<20)
	f.Add([]byte(frozenProbe), "\x1b[2J\xff", "", -1)
	f.Fuzz(func(t *testing.T, probe []byte, name, build string, players int) {
		reply, ok := Answer(nil, probe, Info{Name: name, Build: build, Players: players})
		if len(reply) > len(probe) {
			t.Fatalf("%d bytes answer %d", len(reply), len(probe))
		}
		if _, _, readable := ParseReply(reply); readable != ok || IsProbe(reply) {
			t.Fatalf("answered %v with %x", ok, reply)
		}
	})
}

func FuzzParseReply(f *testing.F) {
	f.Add([]byte(frozenReply))
	f.Add([]byte(strings.Replace(frozenReply, "Åsa", "\x1b\n\xffa", 1)))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		_, info, _ := ParseReply(datagram)
		if text := info.Name + info.Build; !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("%q is not safe to print", text)
		}
	})
}
