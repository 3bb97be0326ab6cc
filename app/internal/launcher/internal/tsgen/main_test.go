package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommittedTypesAreCurrent(t *testing.T) {
	t.Chdir("../..")
	source, err := os.ReadFile("launcher.go")
	if err != nil {
		t.Fatal(err)
	}
	directives := strings.Split(string(source), "//go:generate go run ./internal/tsgen ")[1:]
	if len(directives) == 0 {
		t.Fatal("launcher.go generates nothing")
	}
	for _, directive := range directives {
		line, _, _ := strings.Cut(directive, "\n")
		files := strings.Fields(line)
		want, err := generate(files[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(files[0])
		if err != nil {
			t.Fatal(err)
		}
		if strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is stale: run go generate ./app/internal/launcher", files[0])
		}
	}
}

func TestShapesThatWouldMisleadThePageAreRefused(t *testing.T) {
	for field, cause := range map[string]string{
		"A int":                  "no json tag",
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
