package dump

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lamplight-coop/lamplight/sdk/lockstep/internal/inspect"
)

// Bounds on one tick, which is read into memory whole.
const (
	maxTickSize = 256 << 20
	maxFields   = 1 << 22
)

// reader holds one tick of a dump at a time.
type reader struct {
	name   string
	lines  *bufio.Scanner
	tick   int
	fields []inspect.Field
}

func newReader(name string, in io.Reader) *reader {
	r := &reader{name: name, lines: bufio.NewScanner(in), tick: -1}
	r.lines.Buffer(nil, maxTickSize)
	return r
}

// next reads a tick, or returns io.EOF.
func (r *reader) next() error {
	err := r.read()
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("dump: %s: %w", r.name, err)
	}
	return err
}

func (r *reader) read() error {
	if !r.lines.Scan() {
		return cmp.Or(r.lines.Err(), io.EOF)
	}
	var format, tick int
	n, _ := fmt.Sscanf(r.lines.Text(), tickLine, &format, &tick)
	switch {
	case n > 0 && format != version:
		return fmt.Errorf("it has format %d, and this build reads format %d", format, version)
	case n < 2 || tick < 0:
		return fmt.Errorf("%.40q does not begin a tick of a dump", r.lines.Text())
	case tick <= r.tick:
		return fmt.Errorf("tick %d follows tick %d", tick, r.tick)
	}
	r.tick, r.fields = tick, r.fields[:0]
	for size := 0; r.lines.Scan(); {
		line := r.lines.Text()
		if line == endLine {
			return nil
		}
		if size += len(line); size > maxTickSize || len(r.fields) == maxFields {
			return fmt.Errorf("tick %d has more than %d MiB or %d fields", tick, maxTickSize>>20, maxFields)
		}
		path, value, ok := strings.Cut(line, "\t")
		if !ok {
			return fmt.Errorf("tick %d is damaged or cut short at %.40q", tick, line)
		}
		r.fields = append(r.fields, inspect.Field{Path: path, Value: value})
	}
	return cmp.Or(r.lines.Err(), fmt.Errorf("tick %d is cut short", tick))
}
