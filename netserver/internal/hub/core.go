package hub

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/netserver/internal/catalogue"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
)

// core is what all parts share. Nothing in it knows of a room, or of any part above it.
type core struct {
	*turn
	config    *Config
	lobby     *lobby.Lobby
	catalogue *catalogue.Catalogue
	conns     *conns
	gate      *gate
	spells    *spells
}

// turn is the clock, and what the parts leave for the driver to read.
type turn struct {
	now time.Time
	// nextSweep is when time alone may next change something, and nextTick when a match is due.
	nextSweep, nextTick time.Time
	counters            Counters
	version             uint64 // counts the changes to knocks, to who is in a hunt and to the host's addresses
	tracer              Tracer // nil unless somebody follows the packets
}

func (t *turn) sweepWithin(d time.Duration) { t.nextSweep = timing.Earliest(t.nextSweep, t.now.Add(d)) }

func (c *Config) random(dst []byte) {
	if _, err := io.ReadFull(c.Rand, dst); err != nil {
		panic(fmt.Sprintf("hub: the random source failed: %v", err))
	}
}

func (c *Config) newID() uint64 {
	var raw [8]byte
	c.random(raw[:])
	return max(binary.LittleEndian.Uint64(raw[:]), 1)
}

// drain empties a work list that the work may add to.
func drain[T any](list *[]T) []T {
	taken := *list
	*list = nil
	return taken
}

func remove[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(list, func(have T) bool { return have == unwanted })
}
