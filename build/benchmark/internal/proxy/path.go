package proxy

import (
	"math/rand/v2"
	"time"
)

// Impairment is what each direction of each link does to datagrams.
type Impairment struct {
	// A datagram takes Delay ± Jitter, evenly spread, and overtakes another only with Reorder.
	Delay, Jitter time.Duration
	Reorder       bool
	// Loss is the share of datagrams lost, from 0 to below 1.
	Loss float64
	// Burst, unless 0, gathers the loss into outages of this length.
	Burst time.Duration
	// Rate, unless 0, is the line's speed in bits a second, with headers. A datagram
	// that would wait longer than Queue for the line is dropped.
	Rate  int
	Queue time.Duration
	// Stall, unless 0, is how long both directions of a link hold their datagrams.
	// A stall begins StallEvery ± a third after the one before it.
	Stall, StallEvery time.Duration
}

// path decides the fate of one direction's datagrams.
type path struct {
	Impairment
	// Outages and stalls have their own sources, so that they fall at the same times whatever is sent.
	datagrams, outages, stalls *rand.Rand
	outageEnd, stallEnd        time.Duration
	// lineFree is when the line has sent all that it took.
	lineFree, lastArrival time.Time
}

// newPath counts ids from 1. An odd id and the next are the two directions of a link.
func newPath(impairment Impairment, seed, id uint64) *path {
	return &path{
		Impairment: impairment,
		datagrams:  rand.New(rand.NewPCG(seed, 2*id)),
		outages:    rand.New(rand.NewPCG(seed, 2*id+1)),
		stalls:     rand.New(rand.NewPCG(^seed, (id+1)/2)),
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

// held returns how long a stall holds a datagram, that long after losses began.
func (p *path) held(at time.Duration) time.Duration {
	if p.Stall == 0 {
		return 0
	}
	for p.stallEnd <= at {
		p.stallEnd += time.Duration(float64(p.StallEvery) * (2 + 2*p.stalls.Float64()) / 3)
	}
	if left := p.stallEnd - at; left <= p.Stall {
		return left
	}
	return 0
}

// queue returns when a datagram that is offered now has left the line, or false if the queue is full.
func (p *path) queue(now time.Time, size int) (time.Time, bool) {
	if p.Rate == 0 {
		return now, true
	}
	wait := max(p.lineFree.Sub(now), 0)
	if wait > p.Queue {
		return time.Time{}, false
	}
	p.lineFree = now.Add(wait + time.Duration(8*size)*time.Second/time.Duration(p.Rate))
	return p.lineFree, true
}

// arrival returns when a datagram that is sent now arrives.
func (p *path) arrival(now time.Time) time.Time {
	jitter := time.Duration(p.datagrams.Int64N(int64(2*p.Jitter)+1)) - p.Jitter
	if at := now.Add(p.Delay + jitter); p.Reorder || at.After(p.lastArrival) {
		p.lastArrival = at
	}
	return p.lastArrival
}
