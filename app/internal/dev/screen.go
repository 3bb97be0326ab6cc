package dev

import (
	"bytes"
	"fmt"
	"io"
	"sync"
)

// maxLine is the longest line that is typed to a copy, or printed unbroken.
const maxLine = 128 << 10

// screen keeps the copies' lines whole.
type screen struct {
	mu       sync.Mutex
	out, err io.Writer
}

func (s *screen) print(to io.Writer, name string, line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintf(to, "[%s] %s\n", name, line)
}

func (s *screen) say(format string, args ...any) {
	s.print(s.err, "dev", fmt.Appendf(nil, format, args...))
}

func (s *screen) prefixed(to io.Writer, name string) *prefixed {
	return &prefixed{screen: s, to: to, name: name}
}

// prefixed is one output of one copy.
type prefixed struct {
	screen  *screen
	to      io.Writer
	name    string
	partial []byte
}

func (p *prefixed) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		if p.partial = append(p.partial, line...); line[len(line)-1] == '\n' || len(p.partial) >= maxLine {
			p.flush()
		}
	}
	return len(data), nil
}

func (p *prefixed) flush() {
	if len(p.partial) > 0 {
		p.screen.print(p.to, p.name, bytes.TrimRight(p.partial, "\r\n"))
		p.partial = p.partial[:0]
	}
}
