package rig

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
)

var (
	errExited  = errors.New("it exited")
	errTimeout = errors.New("gave up waiting")
)

// transcript keeps every line written to it, so a program never blocks on a
// test that is busy with another.
type transcript struct {
	mutex   sync.Mutex
	lines   []string
	partial []byte
	grew    chan struct{}
}

func newTranscript() *transcript {
	return &transcript{grew: make(chan struct{}, 1)}
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.partial = append(t.partial, data...)
	for {
		line, rest, whole := bytes.Cut(t.partial, []byte("\n"))
		if !whole {
			break
		}
		t.lines, t.partial = append(t.lines, string(line)), rest
	}
	select {
	case t.grew <- struct{}{}:
	default:
	}
	return len(data), nil
}

// from returns the lines from number index on.
func (t *transcript) from(index int) []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Clip(t.lines[min(index, len(t.lines)):])
}

// line waits for line number index. No more can come once exited is closed.
func (t *transcript) line(index int, exited <-chan struct{}, deadline time.Time) (string, error) {
	var err error
	for {
		if lines := t.from(index); len(lines) > 0 {
			return lines[0], nil
		}
		if err != nil {
			return "", err
		}
		select {
		case <-t.grew:
		case <-exited:
			err = errExited
		case <-time.After(time.Until(deadline)):
			err = errTimeout
		}
	}
}

// tail returns as much of the end as a failed test's log can use.
func (t *transcript) tail() string {
	const mostLines, mostCharacters = 40, 8000
	lines := t.from(0)
	text := strings.Join(lines[max(len(lines)-mostLines, 0):], "\n")
	return text[max(len(text)-mostCharacters, 0):]
}
