package link

import "time"

const (
	// lossMemory is how many datagrams the loss is averaged over. A young link's
	// average is over no fewer than lossDebut.
	lossMemory = 512
	lossDebut  = 64
	// repeatFrom is more than one loss in that memory.
	repeatFrom = 0.003
	// burstMemory is how long after one burst of loss another is expected.
	burstMemory = 15 * time.Second
)

// losses is how a path loses datagrams: here and there, or all of them for a while.
type losses struct {
	scattered float64
	samples   int

	outage      time.Duration // from the first datagram that a burst takes to the last
	burstyUntil instant

	// The run of losses that is being counted.
	runFrom  instant
	runCount int
	runShare float64 // of scattered
}

func (l *losses) arrived() {
	l.samples = min(max(l.samples+1, lossDebut), lossMemory)
	l.scattered -= l.scattered / float64(l.samples)
}

// lost takes a datagram that was sent at a time. It follows if the one before was lost too.
func (l *losses) lost(now, sentAt instant, follows bool) {
	l.arrived()
	if !follows {
		l.runFrom, l.runCount, l.runShare = sentAt, 0, 0
	}
	share := 1 / float64(l.samples)
	l.scattered, l.runShare, l.runCount = l.scattered+share, l.runShare+share, l.runCount+1
	if span := sentAt - l.runFrom; span > repeatWithin && l.unlikely() {
		if now > l.burstyUntil {
			l.outage = 0
		}
		l.scattered, l.runShare = max(0, l.scattered-l.runShare), 0
		l.outage, l.burstyUntil = max(span, l.outage-l.outage/32), now+burstMemory
	}
}

// unlikely reports whether scattered loss would hardly ever make a run so long.
func (l *losses) unlikely() bool {
	chance := 1.0
	for range min(l.runCount, 8) {
		chance *= max(l.scattered-l.runShare, repeatFrom)
	}
	return chance < 1.0/(32*lossMemory)
}

func (l *losses) wasOnlyLate() {
	l.scattered = max(0, l.scattered-1/float64(max(l.samples, lossDebut)))
}

// copies returns how often each small piece is to be repeated against scattered
// loss: enough that only a few in a thousand are lost every time.
func (l *losses) copies() uint8 {
	switch {
	case l.scattered < repeatFrom:
		return 0
	case l.scattered < 0.045:
		return 1
	case l.scattered < 0.15:
		return 2
	default:
		return 3
	}
}
