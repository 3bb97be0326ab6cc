package proxy

import (
	"bytes"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/alarm"
)

// maxInFlight is many times the datagrams of a whole world. A direction drops what is beyond it.
const maxInFlight = 1 << 14

// Direction is one way of a link.
type Direction struct {
	mu    sync.Mutex
	path  *path
	timer *alarm.Alarm // set for the first datagram in flight
	// inFlight is in order of arrival.
	inFlight []datagram
	drop     *scriptedLoss
}

type datagram struct {
	data    []byte
	arrival time.Time
}

type scriptedLoss struct {
	from time.Time
	size int
}

// DropOne loses the first datagram of at least size bytes that is sent from a time on.
func (d *Direction) DropOne(from time.Time, size int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.drop = &scriptedLoss{from, size}
}

// Waiting reports whether DropOne has yet to meet its datagram.
func (d *Direction) Waiting() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.drop != nil
}

// take copies a datagram that is sent now, unless it is lost. lossBegan is nil until it has.
func (d *Direction) take(now time.Time, lossBegan *time.Time, data []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.drop != nil && !now.Before(d.drop.from) && len(data) >= d.drop.size {
		d.drop = nil
		return
	}
	if lossBegan != nil {
		since := now.Sub(*lossBegan)
		if d.path.loses(since) {
			return
		}
		now = now.Add(d.path.held(since))
	}
	left, fits := d.path.queue(now, len(data)+headerSize)
	if !fits || len(d.inFlight) == maxInFlight {
		return
	}
	arrival := d.path.arrival(left)
	place := sort.Search(len(d.inFlight), func(i int) bool { return d.inFlight[i].arrival.After(arrival) })
	d.inFlight = slices.Insert(d.inFlight, place, datagram{bytes.Clone(data), arrival})
	if place == 0 {
		d.wakeForFirst()
	}
}

// next returns a datagram that has arrived by now. If none has, it sets the timer.
func (d *Direction) next(now time.Time) ([]byte, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.inFlight) == 0 {
		return nil, false
	}
	first := d.inFlight[0]
	if first.arrival.After(now) {
		d.wakeForFirst()
		return nil, false
	}
	d.inFlight = d.inFlight[1:]
	return first.data, true
}

func (d *Direction) wakeForFirst() {
	_ = d.timer.Set(d.inFlight[0].arrival) // fails only once closed, when nothing is in flight
}

func (d *Direction) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.inFlight = nil
	d.timer.Close()
}
