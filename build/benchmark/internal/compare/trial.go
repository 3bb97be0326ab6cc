package compare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/alarm"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/stats"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	// coolDown keeps traffic going after the measured spell, so that its last
	// messages are recovered as the others were, and not by a timeout.
	coolDown = 500 * time.Millisecond
	// drainWithin is how long a reliable message may then take before it counts as lost.
	drainWithin = 30 * time.Second

	logName = "server.log"
	logTail = 2000
)

// trial is one round of one scenario for one peer.
type trial struct {
	peer             peers.Peer
	link             *proxy.Impairment // nil for no proxy
	teams, core      int
	seed             uint64
	warmUp, measured time.Duration
}

// result is what a trial measured.
type result struct {
	p50, p99 float64 // of reliable messages, in ms
	// bytes and cpu (in µs) are for each delivered message.
	bytes, cpu float64
	// delivered is in percent of all messages, the unreliable too.
	delivered float64
	// serverBusy and gamesBusy are in percent of a core.
	serverBusy, gamesBusy float64
	// late is the p99 of how long after its time a frame was sent, in ms.
	late float64
}

// reading is the meters at one moment.
type reading struct {
	at            time.Time
	bytes         int64
	server, games time.Duration
}

func (t trial) run(ctx context.Context) (result, error) {
	dir, err := os.MkdirTemp("", "lamplight-bench-")
	if err != nil {
		return result{}, err
	}
	defer os.RemoveAll(dir)
	var r rig
	defer r.close()
	var measured result
	if err = r.setUp(ctx, t, dir); err == nil {
		measured, err = t.measure(ctx, &r)
	}
	if err != nil {
		log, _ := os.ReadFile(filepath.Join(dir, logName)) // there may be none
		return result{}, fmt.Errorf("%s: %w\n%s", t.peer.Name, err, log[max(0, len(log)-logTail):])
	}
	return measured, nil
}

func (t trial) measure(ctx context.Context, r *rig) (result, error) {
	frames := workload.Schedule(t.seed, t.teams, t.warmUp+t.measured+coolDown)
	from := slices.IndexFunc(frames, func(f workload.Frame) bool { return f.At >= t.warmUp })
	to := slices.IndexFunc(frames, func(f workload.Frame) bool { return f.At >= t.warmUp+t.measured })
	if r.proxy != nil {
		r.proxy.BeginLoss()
	}
	start := time.Now()
	var after [3]reading
	var late [3][]float64
	for i, spell := range [][]workload.Frame{frames[:from], frames[from:to], frames[to:]} {
		var err error
		if late[i], err = r.play(ctx, start, spell, i == 1); err != nil {
			return result{}, err
		}
		if after[i], err = r.read(); err != nil {
			return result{}, err
		}
	}
	if !t.peer.Floor {
		for began := time.Now(); r.tally.check() != nil && ctx.Err() == nil && time.Since(began) < drainWithin; {
			time.Sleep(10 * time.Millisecond)
		}
		if err := r.tally.check(); err != nil {
			return result{}, err
		}
	}

	r.tally.mu.Lock()
	defer r.tally.mu.Unlock()
	if len(r.tally.delays) == 0 {
		return result{}, errors.New("no reliable message was measured")
	}
	first, last, delivered := after[0], after[1], float64(r.tally.delivered)
	spell, server := last.at.Sub(first.at).Seconds(), (last.server - first.server).Seconds()
	return result{
		p50:        stats.Percentile(r.tally.delays, 50),
		p99:        stats.Percentile(r.tally.delays, 99),
		bytes:      float64(last.bytes-first.bytes) / delivered,
		cpu:        1e6 * server / delivered,
		delivered:  100 * delivered / float64(r.tally.sent),
		serverBusy: 100 * server / spell,
		gamesBusy:  100 * (last.games - first.games).Seconds() / spell,
		late:       stats.Percentile(late[1], 99),
	}, nil
}

// play sends frames at their times, and returns how late each was, in ms.
func (r *rig) play(ctx context.Context, start time.Time, frames []workload.Frame, measured bool) ([]float64, error) {
	timer, err := alarm.New()
	if err != nil {
		return nil, err
	}
	defer timer.Close()
	late := make([]float64, 0, len(frames))
	var data [workload.MessageSize]byte
	for _, frame := range frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		timer.Wait(start.Add(frame.At))
		late = append(late, milliseconds(time.Since(start)-frame.At))
		client := r.teams[frame.Player/workload.TeamSize][frame.Player%workload.TeamSize]
		for _, message := range frame.Messages {
			r.tally.write(&data, frame.Player, message, measured)
			if err := client.Send(message, data[:]); err != nil {
				return nil, err
			}
		}
		if err := client.Flush(); err != nil {
			return nil, err
		}
	}
	return late, nil
}

func (r *rig) read() (now reading, err error) {
	now.at = time.Now()
	if r.proxy != nil {
		now.bytes = r.proxy.Bytes()
	}
	if now.server, err = r.server.CPU(); err == nil {
		now.games, err = process.CPU(os.Getpid())
	}
	return now, err
}
