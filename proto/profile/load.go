package profile

import (
	_ "embed" // for the built-in profiles
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

//go:embed builtin/bloodborne.toml
var bloodborne string

// Builtins returns the profiles that ship with Lamplight, ordered by id. Each
// call parses them afresh.
func Builtins() []*Profile {
	var profiles []*Profile
	for _, text := range []string{bloodborne} {
		p, err := Parse([]byte(text))
		if err != nil {
			panic("a built-in profile is broken: " + err.Error())
		}
		profiles = append(profiles, p)
	}
	return profiles
}

// Builtin returns the built-in profile with that id, in any letter case.
func Builtin(id string) (*Profile, bool) {
	for _, p := range Builtins() {
		if strings.EqualFold(p.ID, id) {
			return p, true
		}
	}
	return nil, false
}

// Load returns the built-in profile with that id, or else reads that file.
// It opens any path, so its argument must never come from the network.
func Load(idOrPath string) (*Profile, error) {
	if p, ok := Builtin(idOrPath); ok {
		return p, nil
	}
	text, err := readFile(idOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		var ids []string
		for _, p := range Builtins() {
			ids = append(ids, p.ID)
		}
		return nil, fmt.Errorf("%q is neither a built-in game (%s) nor a profile file", idOrPath, strings.Join(ids, ", "))
	}
	if err != nil {
		return nil, fmt.Errorf("reading the profile: %w", err)
	}
	p, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", idOrPath, err)
	}
	return p, nil
}

// readFile reads just enough of a file for Parse to tell that it is too large.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, MaxSize+1))
}
