package trace

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/control"
	"github.com/lamplight-coop/lamplight/netserver"
)

const clock = "15:04:05.000"

// Config says what to follow, and how to print it.
type Config struct {
	// Dirs are data folders. The first on which something runs is followed.
	Dirs   []string
	Filter netserver.TraceFilter
	JSON   bool
	// RatesOnly leaves out the line for each packet.
	RatesOnly bool
	Out, Err  io.Writer
}

// Follow prints the trace until ctx ends or the server stops.
func Follow(ctx context.Context, config Config) error {
	filter, err := json.Marshal(config.Filter)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(config.Out)
	for _, dir := range config.Dirs {
		begun := false
		err := control.Follow(ctx, dir, Verb, []string{string(filter)}, func(b batch) error {
			if !begun {
				begun = true
				fmt.Fprintf(config.Err, "Following the server in %s. Ctrl+C stops.\n", dir)
			}
			if config.RatesOnly {
				b.Packets = nil
			}
			if config.JSON {
				b.printJSON(out)
			} else {
				b.print(out)
			}
			return out.Flush()
		})
		switch {
		case errors.Is(err, context.Canceled):
			return nil
		case err == nil:
			fmt.Fprintln(config.Err, "The server has stopped.")
			return nil
		case !errors.Is(err, control.ErrNotRunning):
			return err
		}
	}
	return errors.New("no server is running here; start 'lamplight dev' or 'lamplight serve', host in the launcher, or name its folder with --data")
}

// printJSON leaves a failed write for Flush to report.
func (b batch) printJSON(out *bufio.Writer) {
	type event struct {
		Event string `json:"event"`
	}
	lines := json.NewEncoder(out)
	for _, p := range b.Packets {
		_ = lines.Encode(struct {
			event
			netserver.Traced
		}{event{"packet"}, p})
	}
	if b.Lost > 0 {
		_ = lines.Encode(struct {
			event
			Count int `json:"count"`
		}{event{"lost"}, b.Lost})
	}
	for _, r := range b.Rates {
		_ = lines.Encode(struct {
			event
			rate
		}{event{"rate"}, r})
	}
}

func (b batch) print(out io.Writer) {
	for _, p := range b.Packets {
		fmt.Fprintf(out, "%s  %-10s channel %-3d %5d B  map %-4d %s\n", p.Time.Local().Format(clock), p.From, p.Channel, p.Size, p.Map, fate(p))
	}
	if b.Lost > 0 {
		fmt.Fprintf(out, "%d packets are missing from this trace: they came faster than it could list them\n", b.Lost)
	}
	for _, r := range b.Rates {
		fmt.Fprintf(out, "%s  %-10s channel %-3d %.1f packets/s, %.0f B/s, %.1f stopped/s\n",
			r.Time.Local().Format(clock), "--", r.Channel, r.Packets, r.Bytes, r.Stopped)
	}
}

func fate(p netserver.Traced) string {
	var text string
	switch {
	case p.Rule == "":
		text = "to " + strings.Join(p.To, ", ")
	case p.Where == netserver.InRecipient && len(p.LeftOut) == 1:
		return fmt.Sprintf("stopped in the SDK of recipient %s: %s", p.LeftOut[0].Name, p.Rule)
	case p.Where == netserver.InSender:
		text = "stopped in the sender's SDK: " + p.Rule
	default:
		text = "stopped on the server: " + p.Rule
	}
	for _, left := range p.LeftOut {
		text += fmt.Sprintf("; not to %s (%s)", left.Name, left.Rule)
	}
	return text
}
