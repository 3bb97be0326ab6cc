package compare

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// drainWithin is how long a reliable message may take after the last was sent, before it counts as lost.
const drainWithin = 30 * time.Second

// A message's bytes begin with this account of it.
const (
	sentAt     = 0  // 8 bytes: nanoseconds since the tally began
	numberAt   = 8  // 4 bytes, rising from 1
	senderAt   = 12 // 2 bytes: the player
	toAt       = 14
	reliableAt = 15
	measuredAt = 16
)

// tally writes each message of a trial, and checks and times what arrives.
type tally struct {
	began time.Time

	mu     sync.Mutex
	number uint32
	// newest is the last reliable message that each player has had from each seat.
	newest [][workload.TeamSize]uint32
	// owed counts reliable deliveries yet to happen, the warm-up's too.
	owed  int
	fault error
	// These are of measured messages, once for each recipient.
	sent, delivered int
	delays          []float64 // of the reliable ones, in ms
	watched         map[delivery]*float64
}

// delivery is a message at one of its recipients.
type delivery struct {
	number uint32
	player int
}

func newTally(players int) *tally {
	return &tally{began: time.Now(), newest: make([][workload.TeamSize]uint32, players), watched: map[delivery]*float64{}}
}

// watchNext has the delay of the next message, which must be reliable, noted when it reaches a player.
func (t *tally) watchNext(player int, delay *float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watched[delivery{t.number + 1, player}] = delay
}

// write fills in a message that is being sent now.
func (t *tally) write(data *[workload.MessageSize]byte, player int, message workload.Message, measured bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.number++
	*data = [workload.MessageSize]byte{toAt: message.To}
	binary.BigEndian.PutUint64(data[sentAt:], uint64(time.Since(t.began)))
	binary.BigEndian.PutUint32(data[numberAt:], t.number)
	binary.BigEndian.PutUint16(data[senderAt:], uint16(player))
	if message.Reliable {
		data[reliableAt] = 1
		t.owed += bits.OnesCount8(message.To)
	}
	if measured {
		data[measuredAt] = 1
		t.sent += bits.OnesCount8(message.To)
	}
}

// receive takes a message that has reached a player now.
func (t *tally) receive(player int, data []byte) {
	now := time.Since(t.began)
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(data) != workload.MessageSize {
		t.fault = fmt.Errorf("player %d got a message of %d bytes", player, len(data))
		return
	}
	sender := int(binary.BigEndian.Uint16(data[senderAt:]))
	if sender/workload.TeamSize != player/workload.TeamSize || data[toAt]>>(player%workload.TeamSize)&1 == 0 {
		t.fault = fmt.Errorf("player %d got a message that player %d sent to others", player, sender)
		return
	}
	reliable, delay := data[reliableAt] != 0, milliseconds(now-time.Duration(binary.BigEndian.Uint64(data[sentAt:])))
	if reliable {
		number, newest := binary.BigEndian.Uint32(data[numberAt:]), &t.newest[player][sender%workload.TeamSize]
		if number <= *newest {
			t.fault = fmt.Errorf("player %d got a reliable message from player %d twice or out of order", player, sender)
			return
		}
		*newest = number
		t.owed--
		if watcher := t.watched[delivery{number, player}]; watcher != nil {
			*watcher = delay
		}
	}
	if data[measuredAt] != 0 {
		t.delivered++
		if reliable {
			t.delays = append(t.delays, delay)
		}
	}
}

// check returns an error unless each reliable message has reached each recipient, once and in order.
func (t *tally) check() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.fault == nil && t.owed > 0 {
		return fmt.Errorf("%d reliable messages never arrived", t.owed)
	}
	return t.fault
}

// drain is check, after a wait for what is still on its way.
func (t *tally) drain(ctx context.Context) error {
	for began := time.Now(); t.check() != nil && ctx.Err() == nil && time.Since(began) < drainWithin; {
		time.Sleep(10 * ms)
	}
	return t.check()
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
