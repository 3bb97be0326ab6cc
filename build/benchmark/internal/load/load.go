// Package load measures a real host under a crowd, at rest, on a slow link and
// beside a member who misbehaves. It runs on Linux.
//
// The players are the real SDK, all driven by one goroutine over one socket. A
// packet's delay runs from just before its datagram is handed to the kernel to
// the kernel's own stamp on the datagram that delivers it. It so includes the
// wait in the host's socket, and leaves out the wait in the generator's.
package load

import (
	"context"
	"fmt"
	"io"
	"time"
)

// Options are what every scenario is given.
type Options struct {
	// Server is the lamplight program.
	Server string
	// Rounds is how many measurements a median is taken from, and Duration how
	// long each lasts, unless the scenario needs longer. Zero means 3 and 10 s.
	Rounds   int
	Duration time.Duration
	Out      io.Writer

	// lean leaves out the members' launchers and portraits.
	lean bool
	// heap, if set, is the bytes that the generator may allocate before it collects.
	heap int
}

// Scenario prints its figures. It fails if it cannot measure, not if a target is missed.
type Scenario struct {
	Name, About string
	Run         func(context.Context, Options) error
}

// Scenarios are all of them, in the order of the docs.
var Scenarios = []Scenario{
	{"upload", "bytes a second that one game sends", upload},
	{"crowd", "1,000 players, or $BENCH_PLAYERS, on one core", crowdThousand},
	{"crowd-lean", "the same with no launchers or portraits", crowdLean},
	{"crowd-100", "100 players on one core", crowdHundred},
	{"crowd-max", "the most players that one core holds", crowdMax},
	{"quiet", "the CPU of an idle host, and of one with one team", quiet},
	{"capped", "a snapshot and hits over 256 kbit/s", capped},
	{"neighbour", "other teams' delay while a member floods or stalls", neighbour},
	{"busy", "a host's delay beside busy threads on every core", busy},
	{"handshakes", "teams' delay, and a player's way in, under a flood of handshakes", handshakes},
}

func (o Options) rounds() int {
	if o.Rounds <= 0 {
		return 3
	}
	return o.Rounds
}

func (o Options) duration() time.Duration {
	if o.Duration <= 0 {
		return 10 * time.Second
	}
	return o.Duration
}

func (o Options) printf(format string, args ...any) { _, _ = fmt.Fprintf(o.Out, format+"\n", args...) }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
