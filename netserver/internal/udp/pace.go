package udp

import "time"

const (
	// A socket is busy when busyCount datagrams come within busyWithin. Waking for
	// each would then cost more than serving it, so they are gathered for gatherFor.
	busyCount  = 128
	busyWithin = 50 * time.Millisecond
	gatherFor  = time.Millisecond
)

// pace spaces the reads of a busy socket.
type pace struct {
	readAt    time.Time
	counted   int
	countFrom time.Time
	busyUntil time.Time
}

func (p *pace) gatherUntil(now time.Time) (until time.Time, busy bool) {
	return p.readAt.Add(gatherFor), now.Before(p.busyUntil)
}

func (p *pace) count(datagrams int) {
	if p.counted += datagrams; p.counted >= busyCount {
		if p.readAt.Sub(p.countFrom) < busyWithin {
			p.busyUntil = p.readAt.Add(busyWithin)
		}
		p.counted, p.countFrom = 0, p.readAt
	}
}
