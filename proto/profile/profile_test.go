package profile_test

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/lamplight-coop/lamplight/proto/profile"
)

func parse(t *testing.T, text string) *profile.Profile {
	t.Helper()
	p, err := profile.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestBloodborne(t *testing.T) {
	p, _ := profile.Builtin("bloodborne")
	if p.TeamSize != 4 || p.MaxPacket != 25600 || p.MaxFlags != 250000 || p.MaxKills != 32768 || p.Mode != profile.World {
		t.Errorf("settings: %+v", p)
	}
	routes := map[profile.Route][]int{
		profile.SameMap:   {6, 14, 15, 18, 20, 36, 37, 42, 43, 45, 46, 48, 49, 52, 55, 61, 62, 64, 65},
		profile.FromOwner: {4, 5, 23, 41, 54},
		profile.ToOwner:   {21, 22},
		profile.Ours:      {44, 47},
		profile.Drop:      {39},
	}
	for n := -1; n <= 256; n++ {
		want := profile.Channel{Reliable: n > 6, Route: profile.Team}
		for route, channels := range routes {
			if slices.Contains(channels, n) {
				want.Route = route
			}
		}
		if got, ok := p.Channel(n); ok != (n >= 0 && n < 68) || ok && got != want {
			t.Errorf("channel %d = %v, %v", n, got, ok)
		}
	}
	for id, want := range map[uint32]profile.Scope{
		3999: profile.ScopeWorld, 4000: profile.ScopeVisit, 4999: profile.ScopeVisit, 5000: profile.ScopeCharacter,
		5300: profile.ScopeWorld, 12101029: profile.ScopeCharacter, profile.MaxFlag: profile.ScopeWorld,
	} {
		if got := p.FlagScope(id); got != want {
			t.Errorf("flag %d is %v, want %v", id, got, want)
		}
	}
}

// Games keep their digest while Lamplight updates, so this value never changes.
func TestFormat1Fixture(t *testing.T) {
	p, err := profile.Load("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	digest := p.Digest()
	if got := hex.EncodeToString(digest[:]); got != "84e9855903fe81a90f4ad3b622fac61e7e1cb851776fc966832395c742d68e07" {
		t.Errorf("digest %s", got)
	}
	if p.Name != "Cave Crawl" || p.MapName(16) != "Café" || p.MapName(3) != "" {
		t.Errorf("names: %q, %q, %q", p.Name, p.MapName(16), p.MapName(3))
	}
}

func TestNarrowestRangeDecides(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var lists [3]string
		var want [100]profile.Scope
		for width := 40; width > 0; width -= 1 + random.IntN(6) {
			first, scope := random.IntN(50), profile.Scope(random.IntN(3))
			lists[scope] += fmt.Sprintf(`"%d-%d",`, first, first+width-1)
			for id := range width {
				want[first+id] = scope
			}
		}
		p := parse(t, fmt.Sprintf("id='g'\nflags={world=[%s],character=[%s],visit=[%s]}", lists[0], lists[1], lists[2]))
		for id, scope := range want {
			if got := p.FlagScope(uint32(id)); got != scope {
				t.Fatalf("seed %d: flag %d is %v, want %v", seed, id, got, scope)
			}
		}
	}
}

func TestRefusalsNameLineAndCause(t *testing.T) {
	const id = "id = 'g'\n"
	for text, want := range map[string]string{
		"":                            "line 1: the profile needs an id",
		"\nid = 'My Game'":            "line 2: id must be",
		id + "id = 'h'":               "line 2: not valid TOML",
		id + "name =\u00a0'G'":        "line 2: not valid TOML: it has a no-break space",
		id + "name = oops":            "line 2: not valid TOML",
		id + "name = 'Caf\xe9'":       "line 2: this is not UTF-8",
		id + "future = 1\nformat = 2": "line 3: this profile has format 2",
		id + "teamsize = 4":           `line 2: unknown key "teamsize"`,
		id + "team_size = 65":         "line 2: team_size must be from 1 to 64, not 65",
		id + "team_size = '4'":        "line 2: team_size must be a whole number",
		id + "[lockstep]":             "line 2: [lockstep] needs mode",
		id + "mode = 'lockstep'\n[lockstep]\npolicy = 'hope'": "line 4: lockstep.policy must be",
		id + "mode = 'lockstep'\n[lockstep]\ninput_size = 17": "line 4: lockstep.input_size must be from 1 to 16",
		id + "[[routes]]":                      "line 2: routes must be a table",
		id + "[routes]\nall = []":              `line 3: unknown key "all"`,
		id + "routes.drop = 3":                 "line 2: routes.drop must be a list",
		id + "[routes]\ndrop = [1,\n256]":      "line 4: there is no channel 256",
		id + "[routes]\ndrop=[1]\nteam=[1]":    `line 4: channel 1 (0x01) already has the route "drop" on line 3`,
		id + "flags = {visit = [\n'9-1']}":     `line 3: the range "9-1" runs backwards`,
		id + "flags.visit = [2147483649]":      "line 2: there is no flag 2147483649",
		id + "flags.visit = [-1]":              "line 2: flags.visit holds -1",
		id + "[flags]\nworld=[5]\nvisit=['5']": "line 4: flag 5 is visit here and world on line 3",
		id + "[maps]\n1 = 'a'\nhome = 'b'":     "line 4: a map is a number",
		strings.Repeat("#", profile.MaxSize+1): "larger than 64 KiB",
	} {
		if _, err := profile.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestNotepadEncodings(t *testing.T) {
	const text = "id = 'g'\nname = '狩り'\n"
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, saved := range []string{"\ufeff" + crlf, little, big, little[2:]} {
		if p := parse(t, saved); p.Text() != text || p.Name != "狩り" {
			t.Errorf("%q reads as %q", saved, p.Text())
		}
	}
}

func TestDigestAndDiffFollowMeaning(t *testing.T) {
	a := parse(t, "id='g'\nflags.visit=['1-4']")
	same := parse(t, "name='G'\nid='g'\nteam_size=4\nroutes.team=[6]\nflags.visit=[4,'0x1 – 3']")
	if a.Digest() != same.Digest() || profile.Diff(a, same) != nil {
		t.Errorf("equal profiles differ: %q", profile.Diff(a, same))
	}
	b := parse(t, "id='g'\nteam_size=3\nroutes.same_map=[6]\nflags.visit=['1-2']")
	want := []string{"team size 4, not 3", "channel 6 goes to team, not same map", "flags 3-4 have scope visit, not world"}
	if got := profile.Diff(a, b); a.Digest() == b.Digest() || !slices.Equal(got, want) {
		t.Errorf("Diff = %q", got)
	}
}

func TestLoadNamesWhatItTried(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.toml")
	if _, err := profile.Load(path); err == nil || !strings.Contains(err.Error(), "built-in game (bloodborne)") {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte("id = 1"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := profile.Load(path); err == nil || !strings.HasPrefix(err.Error(), path+": line 1:") {
		t.Errorf("bad file: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	base, _ := profile.Builtin("bloodborne")
	f.Add([]byte(base.Text()))
	f.Add([]byte("id='g'\nmaps={1='a'}\nflags.visit=[2147483648]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		p, err := profile.Parse(text)
		if err != nil {
			return
		}
		if again := parse(t, p.Text()); again.Digest() != p.Digest() || again.Text() != p.Text() {
			t.Fatal("Text parses to another profile")
		}
		if (p.Digest() == base.Digest()) != (len(profile.Diff(p, base)) == 0) {
			t.Fatal("Diff and Digest disagree")
		}
	})
}
