package dump

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/lamplight-coop/lamplight/sdk/lockstep/internal/inspect"
)

// ErrNoCommonTick says that two dumps have nothing to compare.
var ErrNoCommonTick = errors.New("dump: the two dumps have no tick in common")

// Difference is the first field that differs, in the first tick that has one.
type Difference struct {
	Tick int
	// Field is a path such as state.ships[2].place.X.
	Field string
	// A and B are its values. One that is zero or missing is given as "zero".
	A, B string
}

// String is one line, without any control character that a dump may hold.
func (d *Difference) String() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, fmt.Sprintf("tick %d: %s is %s in the first dump and %s in the second", d.Tick, d.Field, d.A, d.B))
}

// Diff compares the ticks that two streams both have, since a member who joined
// late lacks some. It returns nil if they all agree.
func Diff(a, b io.Reader) (*Difference, error) {
	return diff(newReader("the first dump", a), newReader("the second dump", b))
}

func diff(a, b *reader) (*Difference, error) {
	outcome := ErrNoCommonTick
	for {
		behind := a
		if b.tick < a.tick {
			behind = b
		}
		if err := behind.next(); errors.Is(err, io.EOF) {
			return nil, outcome
		} else if err != nil {
			return nil, err
		}
		if a.tick == b.tick {
			if d := inspect.First(a.fields, b.fields); d != nil {
				return &Difference{a.tick, d.Path, d.A, d.B}, nil
			}
			outcome = nil
		}
	}
}

// DiffFolders is Diff for two folders.
func DiffFolders(a, b Folder) (*Difference, error) {
	files, err := os.ReadDir(string(a))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(string(b)); err != nil {
		return nil, err
	}
	outcome := ErrNoCommonTick
	for _, file := range files {
		var tick int
		if _, err := fmt.Sscanf(file.Name(), fileName, &tick); err != nil || file.Name() != fmt.Sprintf(fileName, tick) {
			continue
		}
		d, err := diffFiles(filepath.Join(string(a), file.Name()), filepath.Join(string(b), file.Name()))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if d != nil || err != nil {
			return d, err
		}
		outcome = nil
	}
	return nil, outcome
}

func diffFiles(a, b string) (*Difference, error) {
	var readers [2]*reader
	for i, path := range [...]string{a, b} {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		readers[i] = newReader(path, file)
	}
	d, err := diff(readers[0], readers[1])
	if errors.Is(err, ErrNoCommonTick) {
		return nil, fmt.Errorf("dump: %s or %s is empty, or holds another tick", a, b)
	}
	return d, err
}
