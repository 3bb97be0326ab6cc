package proxy

import (
	"math/rand/v2"
	"time"
)

// Impairment is what each direction of each link does to datagrams.
type Impairment struct {
	// A datagram takes Delay ± Jitter, evenly spread, but never overtakes another.
	Delay, Jitter time.Duration
	// Loss is the share of datagrams lost, from 0 to below 1.
	Loss float64
	// Burst, unless 0, gathers the loss into outages of this length.
	Burst time.Duration
}

// path decides the fate of one direction's datagrams.
type path struct {
	Impairment
	// Outages have their own source, so that they fall at the same times whatever is sent.
	datagrams, outages *rand.Rand
	outageEnd          time.Duration
	lastArrival        time.Time
}

func newPath(impairment Impairment, seed, id uint64) *path {
	return &path{
		Impairment: impairment,
		datagrams:  rand.New(rand.NewPCG(seed, 2*id)),
		outages:    rand.New(rand.NewPCG(seed, 2*id+1)),
	}
}

// loses reports whether a datagram is lost, that long after losses began.
func (p *path) loses(at time.Duration) bool {
	if p.Burst == 0 || p.Loss == 0 {
		return p.datagrams.Float64() < p.Loss
	}
	meanGap := float64(p.Burst) * (1 - p.Loss) / p.Loss
	for p.outageEnd <= at {
		p.outageEnd += time.Duration(p.outages.ExpFloat64()*meanGap) + p.Burst
	}
	return at >= p.outageEnd-p.Burst
}

// arrival returns when a datagram that is sent now arrives.
func (p *path) arrival(now time.Time) time.Time {
	jitter := time.Duration(p.datagrams.Int64N(int64(2*p.Jitter)+1)) - p.Jitter
	if at := now.Add(p.Delay + jitter); at.After(p.lastArrival) {
		p.lastArrival = at
	}
	return p.lastArrival
}
