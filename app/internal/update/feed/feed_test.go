package feed

import (
	_ "embed"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed testdata/manifest-v1.json
var fixture string

func TestParse(t *testing.T) {
	manifest, err := Parse([]byte(fixture))
	if err != nil || manifest.Version != "1.2.3" || manifest.Builds["windows"] != FileName("windows") || manifest.Archive == "" {
		t.Fatalf("got %+v, %v", manifest, err)
	}
	for from, to := range map[string]string{`"format": 1`: `"format": 2`, "1.2.3": "../1", `"windows"`: `"../x"`, "builds": "other", "}": ""} {
		if _, err := Parse([]byte(strings.Replace(fixture, from, to, 1))); err == nil {
			t.Errorf("accepted %s in place of %s", to, from)
		}
	}
}

func TestLocate(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.org/a":        "https://example.org/a/manifest.json",
		"https://example.org/a/":       "https://example.org/a/manifest.json",
		"https://example.org/a/b.json": "https://example.org/a/b.json",
		"file:///a":                    "",
		"example.org":                  "",
	} {
		if got, err := Locate(address); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: got %v, %v", address, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(fixture))
	f.Fuzz(func(t *testing.T, text []byte) {
		manifest, _ := Parse(text)
		for platform := range manifest.Builds {
			if !filepath.IsLocal(filepath.Join(manifest.Version, FileName(platform))) {
				t.Fatalf("%+v names a file outside its folder", manifest)
			}
		}
	})
}
