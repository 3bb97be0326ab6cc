package inputs

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
)

// policy says what becomes of a tick whose inputs have not all come in time.
type policy interface {
	// holds reports whether the tick waits for these seats.
	holds(missing packet.Seats) bool
	// patience is how long a seat may bring no new input and still be playing.
	patience() time.Duration
}

// advance goes on without a late player, who alone feels their own link.
type advance struct{}

func (advance) holds(packet.Seats) bool { return false }
func (advance) patience() time.Duration { return link.QuietAfter }

// wait issues no tick without every input, so no input is ever altered. Its
// patience ends, because one crashed PC must not end the evening.
type wait struct{}

func (wait) holds(missing packet.Seats) bool { return missing != 0 }
func (wait) patience() time.Duration         { return 10 * time.Second }
