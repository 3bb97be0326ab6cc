package link

const (
	// overrunSamples is how many datagrams it takes to tell a rise in loss of
	// overrunRise from bad luck.
	overrunSamples = 48
	overrunRise    = 0.2
	// maxBackgroundLoss is the most loss that is ever put down to the path itself.
	maxBackgroundLoss = 0.3
	// overrunRegrowth lifts the ceiling by about 6% a round trip.
	overrunRegrowth = 3 * MaxDatagram
)

// overrun finds a bottleneck whose queue is too short to show as delay. Loss
// that rises with the window means one; loss that stays after the window was
// cut belongs to the path, and is ignored from then on.
type overrun struct {
	ceiling    int // on the paced lane's window
	background float64
	cutAt      instant // datagrams sent before it say nothing about the new window
	justCut    bool
	cutFor     float64 // the loss that led to the last cut

	samples, losses int
}

// settled takes the fate of one paced datagram, and may move the ceiling. It reports a cut.
func (o *overrun) settled(now instant, sent *sentDatagram, window int) bool {
	if sent.at < o.cutAt {
		return false
	}
	if sent.fate == lost {
		o.losses++
	}
	if o.samples++; o.samples < overrunSamples {
		return false
	}
	loss := float64(o.losses) / overrunSamples
	o.samples, o.losses = 0, 0
	if o.justCut {
		o.background = min(loss, maxBackgroundLoss)
		if o.cutFor <= o.background+overrunRise {
			o.ceiling = maxWindow // that was the path's own loss, and bad luck
		}
	} else if loss < o.background {
		o.background -= (o.background - loss) / 8
	}
	o.justCut = loss > o.background+overrunRise
	if o.justCut {
		o.ceiling = max(firstWindow, window/2, int(float64(window)*(0.9-loss)))
		o.cutAt, o.cutFor = now, loss
	} else {
		o.ceiling = min(maxWindow, o.ceiling+overrunRegrowth)
	}
	return o.justCut
}
