package build

import (
	"runtime/debug"
	"testing"
)

func TestNameFromBuildInfo(t *testing.T) {
	const pseudo = "v0.0.0-20260101000000-0123456789ab"
	commit := []debug.BuildSetting{{Key: "vcs.revision", Value: "fedcba9876543210fedcba9876543210fedcba98"}}
	game := debug.Module{Path: "example.org/game"}
	for name, test := range map[string]struct {
		info debug.BuildInfo
		want string
	}{
		"clone":            {debug.BuildInfo{Main: debug.Module{Path: module}, Settings: commit}, "fedcba987654"},
		"installed commit": {debug.BuildInfo{Main: debug.Module{Path: module, Version: pseudo}}, "0123456789ab"},
		"installed tag":    {debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.3"}}, "1.2.3"},
		"nothing recorded": {debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, "dev"},
		"in a game":        {debug.BuildInfo{Main: game, Settings: commit, Deps: []*debug.Module{{Path: module, Version: "v2.0.1"}}}, "2.0.1"},
		"copied to a game": {debug.BuildInfo{Main: game, Settings: commit}, "dev"},
	} {
		if got := nameFrom(&test.info); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestCompare(t *testing.T) {
	for _, test := range []struct {
		a, b  string
		order int
		known bool
	}{
		{"1.2.3", "1.2.3", 0, true},
		{"1.9.0", "1.10.0", -1, true},
		{"2.0.0", "1.99.99", 1, true},
		{"dev", "dev", 0, false},
		{"012345678901", "1.0.0", 0, false},
		{"1.2", "1.2.0", 0, false},
		{"1.2.3.4", "1.2.3", 0, false},
		{"1.2.3-rc1", "1.2.3", 0, false},
	} {
		if order, known := Compare(test.a, test.b); order != test.order || known != test.known {
			t.Errorf("Compare(%q, %q) = %d, %v; want %d, %v", test.a, test.b, order, known, test.order, test.known)
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("1.2.3", "1.10.0")
	f.Fuzz(func(t *testing.T, a, b string) {
		forward, knownForward := Compare(a, b)
		backward, knownBackward := Compare(b, a)
		if forward != -backward || knownForward != knownBackward {
			t.Fatalf("%q and %q do not order the same both ways", a, b)
		}
	})
}
