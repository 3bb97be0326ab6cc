//go:build cgo

package main

import (
	"bytes"

	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	// maxQueue is what one member may have waiting on one channel, and maxQueues
	// what all may. A poll after a long frame can bring the SDK's whole inbox at once.
	maxQueue  = 32 << 20
	maxQueues = 64 << 20
	// maxUnreliable is the same for a channel on which old packets are worthless.
	maxUnreliable = 256 << 10
	// packetOverhead charges each packet for its bookkeeping.
	packetOverhead = 64
	// anyOne matches every seat, or every channel.
	anyOne = -1
)

type source struct{ seat, channel int }

type queued struct {
	order uint64
	data  []byte
}

type queue struct {
	source
	rule    profile.Channel
	packets []queued
	size    int
	// overflowed says that the game has been told of a loss, and has not read since.
	overflowed bool
}

// queues holds the packets that wait for a game's receive hook.
type queues struct {
	rules *coop.Profile
	from  map[source]*queue
	size  int
	order uint64
}

func newQueues(rules *coop.Profile) *queues {
	return &queues{rules: rules, from: map[source]*queue{}}
}

// add queues a packet, and reports whether the game must be told of a loss. A
// queue makes room at its own cost, so an unread channel never empties another.
func (qs *queues) add(p *coop.Packet) (tell bool) {
	from := source{p.From, p.Channel}
	q := qs.from[from]
	if q == nil {
		q = &queue{source: from}
		q.rule, _ = qs.rules.Channel(p.Channel)
		qs.from[from] = q
	}
	qs.order++
	q.packets = append(q.packets, queued{qs.order, bytes.Clone(p.Data)})
	q.size += len(p.Data) + packetOverhead
	qs.size += len(p.Data) + packetOverhead

	limit := maxUnreliable
	if q.rule.Reliable {
		limit = maxQueue
	}
	// Past the bound on all, each queue still gets a small one's share.
	for q.size > limit || qs.size > maxQueues && q.size > maxUnreliable {
		qs.pop(q)
		if q.rule.Reliable && !q.overflowed {
			q.overflowed, tell = true, true
		}
	}
	return tell
}

func (qs *queues) pop(q *queue) {
	size := len(q.packets[0].data) + packetOverhead
	q.size, qs.size = q.size-size, qs.size-size
	q.packets[0] = queued{}
	q.packets = q.packets[1:]
}

// take is pop for a packet that the game has read.
func (qs *queues) take(q *queue) {
	qs.pop(q)
	q.overflowed = false
}

// oldest returns the matching queue whose first packet came first, or nil.
func (qs *queues) oldest(seat, channel int) (oldest *queue) {
	if seat != anyOne && channel != anyOne {
		if q := qs.from[source{seat, channel}]; q != nil && len(q.packets) > 0 {
			return q
		}
		return nil
	}
	for _, q := range qs.from {
		matches := (seat == anyOne || seat == q.seat) && (channel == anyOne || channel == q.channel)
		if matches && len(q.packets) > 0 && (oldest == nil || q.packets[0].order < oldest.packets[0].order) {
			oldest = q
		}
	}
	return oldest
}

func everyRoute(profile.Route) bool      { return true }
func mapRoutes(route profile.Route) bool { return route != profile.Team }

func (qs *queues) discard(stale func(profile.Route) bool) {
	for from, q := range qs.from {
		if stale(q.rule.Route) {
			qs.size -= q.size
			delete(qs.from, from)
		}
	}
}
