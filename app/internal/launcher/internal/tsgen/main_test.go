package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommittedTypesAreCurrent(t *testing.T) {
	want, err := generate("../../state.go", "../../state_hunt.go", "../../state_host.go", "../../action.go")
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../../../../frontend/src/lib/types.gen.ts")
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("types.gen.ts is stale: run go generate ./app/internal/launcher")
	}
}

func TestShapesThatWouldMisleadThePageAreRefused(t *testing.T) {
	for field, cause := range map[string]string{
		"A int":                  "no json tag",
		"A *int `json:\"a\"`":    "needs omitempty",
		"A uint64 `json:\"a\"`":  "no TypeScript form for uint64",
		"A []uint8 `json:\"a\"`": "no TypeScript form for uint8",
	} {
		path := filepath.Join(t.TempDir(), "types.go")
		if err := os.WriteFile(path, []byte("package p\ntype T struct{"+field+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", field, err, cause)
		}
	}
}
