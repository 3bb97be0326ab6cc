package control

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTheHolderOfTheTokenIsAnswered(t *testing.T) {
	dir := t.TempDir()
	stop, err := Serve(dir, map[string]Verb{
		"join": func(_ context.Context, args []string) (any, error) { return strings.Join(args, "+"), nil },
		"fail": func(context.Context, []string) (any, error) { return nil, errors.New("no") },
	})
	if err != nil {
		t.Fatal(err)
	}
	var joined string
	if err := Call(t.Context(), dir, "join", []string{"a", "b"}, &joined); err != nil || joined != "a+b" {
		t.Errorf("got %q, %v", joined, err)
	}
	if err := Call(t.Context(), dir, "fail", nil, nil); err == nil || err.Error() != "no" {
		t.Errorf("got %v", err)
	}
	if err := Call(t.Context(), dir, "dance", nil, nil); !errors.Is(err, ErrUnknownVerb) {
		t.Errorf("got %v", err)
	}

	text, _ := os.ReadFile(filepath.Join(dir, fileName))
	other := t.TempDir()
	if err := os.WriteFile(filepath.Join(other, fileName), []byte(strings.Replace(string(text), `"token":"`, `"token":"x`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Call(t.Context(), other, "join", nil, nil); !errors.Is(err, ErrNotRunning) {
		t.Errorf("with a wrong token: %v", err)
	}
	stop()
	if err := Call(t.Context(), dir, "join", nil, nil); !errors.Is(err, ErrNotRunning) {
		t.Errorf("after stop: %v", err)
	}
}
