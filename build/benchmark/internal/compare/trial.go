package compare

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/alarm"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/stats"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// coolDown keeps traffic going after the measured spell, so that its last
// messages are recovered as the others were, and not by a timeout.
const coolDown = 500 * ms

// trial is one round of one scenario for one peer.
type trial struct {
	scenario
	peer peers.Peer
	core int
	seed uint64
}

// reading is the meters at one moment.
type reading struct {
	at            time.Time
	bytes         int64
	server, games time.Duration
}

func (t trial) run(ctx context.Context) (measured result, err error) {
	var r rig
	defer r.close()
	if err = r.setUp(ctx, t); err == nil {
		measured, err = t.measure(ctx, &r)
	}
	if err != nil {
		return result{}, r.host.explain(err)
	}
	return measured, nil
}

// plan returns what the games send, and which of it is lost on purpose.
func (t trial) plan() (frames []workload.Frame, losses script, err error) {
	if length := t.warmUp + t.measured + coolDown; t.gap == 0 {
		frames = workload.Schedule(t.seed, t.teams, length)
	} else {
		frames = workload.Lone(t.seed, t.teams, length, t.gap)
	}
	if t.kind == firstLoss {
		losses, err = newScript(frames, t.teams, t.warmUp, t.measured)
	}
	return frames, losses, err
}

func (t trial) measure(ctx context.Context, r *rig) (result, error) {
	frames, losses, err := t.plan()
	if err != nil {
		return result{}, err
	}
	from := slices.IndexFunc(frames, func(f workload.Frame) bool { return f.At >= t.warmUp })
	to := slices.IndexFunc(frames, func(f workload.Frame) bool { return f.At >= t.warmUp+t.measured })
	if r.proxy != nil {
		r.proxy.BeginLoss()
	}
	start := time.Now()
	var after [3]reading
	var late [3][]float64
	for i, spell := range [][]workload.Frame{frames[:from], frames[from:to], frames[to:]} {
		if late[i], err = r.play(ctx, start, spell, losses, i == 1); err != nil {
			return result{}, err
		}
		if after[i], err = r.read(); err != nil {
			return result{}, err
		}
	}
	if !t.peer.Floor {
		if err := r.tally.drain(ctx); err != nil {
			return result{}, err
		}
	}

	r.tally.mu.Lock()
	defer r.tally.mu.Unlock()
	if len(r.tally.delays) == 0 {
		return result{}, errors.New("no reliable message was measured")
	}
	lostUp, lostDown, err := losses.delays(r.links)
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
		newOwners:  float64(r.newOwners.Load()),
		lostUp:     lostUp,
		lostDown:   lostDown,
	}, err
}

// play sends frames at their times, and returns how late each was, in ms.
func (r *rig) play(ctx context.Context, start time.Time, frames []workload.Frame, losses script, measured bool) ([]float64, error) {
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
		losses.before(frame, r)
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
	if now.server, err = r.host.server.CPU(); err == nil {
		now.games, err = process.CPU(os.Getpid())
	}
	return now, err
}
