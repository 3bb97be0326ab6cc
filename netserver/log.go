package netserver

import (
	"context"
	"log/slog"
)

// logBacklog is how many lines may wait: a thousand players joining at once.
const logBacklog = 1024

// queuedLog lets the hub log without waiting. A terminal that is paused, or a
// pipe that nobody reads, then costs lines of log and not the relay.
type queuedLog struct {
	next  slog.Handler
	lines chan func()
}

func newQueuedLog(next slog.Handler) queuedLog {
	return queuedLog{next: next, lines: make(chan func(), logBacklog)}
}

func (q queuedLog) Enabled(ctx context.Context, level slog.Level) bool {
	return q.next.Enabled(ctx, level)
}
func (q queuedLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	return queuedLog{q.next.WithAttrs(attrs), q.lines}
}
func (q queuedLog) WithGroup(name string) slog.Handler {
	return queuedLog{q.next.WithGroup(name), q.lines}
}

func (q queuedLog) Handle(ctx context.Context, record slog.Record) error {
	record = record.Clone()
	select {
	case q.lines <- func() { _ = q.next.Handle(ctx, record) }:
	default:
	}
	return nil
}

func (q queuedLog) drain(stop <-chan struct{}) {
	for {
		select {
		case write := <-q.lines:
			write()
		case <-stop:
			return
		}
	}
}
