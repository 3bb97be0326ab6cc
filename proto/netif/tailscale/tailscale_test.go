package tailscale

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestCommandIsAskedWhereThereIsNoSocket(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	dir := t.TempDir()
	program, missing := filepath.Join(dir, "Tailscale"), filepath.Join(dir, "missing")
	script := "#!/bin/sh\n[ \"$TAILSCALE_BE_CLI $*\" = '1 status --json' ] && cat testdata/status.json\n"
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	status, err := read(t.Context(), []string{missing}, []string{missing, program})
	const want = "{true [100.90.0.2 fd7a:115c:a1e0::2] [{[100.70.0.3 fd7a:115c:a1e0::3] false} {[100.101.7.1 fd7a:115c:a1e0::1] true}]}"
	if err != nil || fmt.Sprint(status) != want {
		t.Errorf("got %v, %v", status, err)
	}
	if _, err := read(t.Context(), []string{missing}, []string{missing}); err == nil {
		t.Error("a Tailscale that is not there answered")
	}
}

func TestStoppedTailscaleHasNoPeers(t *testing.T) {
	status, err := parse(strings.NewReader(`{"BackendState":"Stopped","Peer":{"k":{"TailscaleIPs":["100.64.0.1"]},"l":null}}`))
	if err != nil || status.Running || len(status.Peers) != 0 {
		t.Errorf("got %v, %v", status, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"BackendState":"Running","Peer":{"k":{"TailscaleIPs":["100.64.0.1","","224.0.0.1"]}}}`))
	f.Fuzz(func(t *testing.T, document []byte) {
		status, _ := parse(bytes.NewReader(document))
		for _, peer := range status.Peers {
			if !peer.Addrs[0].IsGlobalUnicast() {
				t.Fatalf("%v is no peer's address", peer.Addrs)
			}
		}
	})
}
