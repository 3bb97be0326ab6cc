package home

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestHandOffNotes(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "LOCALAPPDATA"} {
		t.Setenv(name, t.TempDir())
	}
	usual, _ := usualDir()
	notes := filepath.Join(usual, notesFolder)
	handOff := func() (string, func()) {
		folder, err := Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		withdraw, err := folder.HandOff()
		if err != nil {
			t.Fatal(err)
		}
		return folder.Dir(), withdraw
	}
	take := func(what string, at time.Time, want string) {
		t.Helper()
		if got := takeNote(notes, at); got != want {
			t.Errorf("%s got %q, want %q", what, got, want)
		}
	}
	first, _ := handOff()
	second, withdraw := handOff()
	take("the first game", time.Now(), first)
	take("the second game", time.Now(), second)
	withdraw()
	take("a game that restarts twice", time.Now(), first)
	take("a late game", time.Now().Add(noteLife+time.Second), "")

	const format1 = `{"format":1,"data":DATA,"expires":"2030-01-01T00:00:00Z"}`
	before := time.Date(2029, 12, 31, 23, 59, 0, 0, time.UTC)
	for text, want := range map[string]string{format1: first, format1[:20]: "", strings.Replace(format1, "1", "2", 1): ""} {
		if err := os.WriteFile(filepath.Join(notes, "0"+noteTaken), []byte(strings.Replace(text, "DATA", strconv.Quote(first), 1)), fileMode); err != nil {
			t.Fatal(err)
		}
		take(text, before, want)
	}
}
