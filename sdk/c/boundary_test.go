//go:build cgo && linux

package main

import (
	"encoding/binary"
	"errors"
	"testing"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestPanicBecomesAResult(t *testing.T) {
	h := newHandle("anything")
	if got := with(h, func(string) error { panic("a bug") }); got != resultOf(errInternal) {
		t.Errorf("a panic gave %d", got)
	}
	if got := release(h, func(string) { panic(errors.New("another")) }); got != resultOf(errInternal) {
		t.Errorf("a panic while closing gave %d", got)
	}
}

func TestFullQueueLosesOnlyItsOwnOldest(t *testing.T) {
	rules, err := coop.LoadProfile("example/example.toml")
	must(t, err)
	const unreliable, reliable, size, sent = 0, 1, 32<<10 - packetOverhead, 1100
	qs := newQueues(rules)
	qs.add(&coop.Packet{From: 2, Channel: reliable, Data: []byte("kept")})
	for channel, want := range map[int]struct{ kept, told int }{unreliable: {8, 0}, reliable: {1024, 1}} {
		data, told := make([]byte, size), 0
		for i := range uint32(sent) {
			binary.BigEndian.PutUint32(data, i)
			if qs.add(&coop.Packet{From: 1, Channel: channel, Data: data}) {
				told++
			}
		}
		left := qs.oldest(1, channel).packets
		if first := int(binary.BigEndian.Uint32(left[0].data)); len(left) != want.kept || first != sent-want.kept || told != want.told {
			t.Errorf("channel %d keeps %d packets from number %d, and told of a loss %d times", channel, len(left), first, told)
		}
	}
	if q := qs.oldest(anyOne, anyOne); string(q.packets[0].data) != "kept" {
		t.Error("another member's packet was lost")
	}
}

func TestUnpolledEventsAreBounded(t *testing.T) {
	rules, err := coop.LoadProfile("example/example.toml")
	must(t, err)
	const onMap, toTeam, sent, kept = 1, 4, 1100, 1024
	var b backlog
	reused := &coop.Packet{Channel: onMap, Data: make([]byte, maxBacklog/kept-eventOverhead)}
	for i := range uint32(sent) {
		binary.BigEndian.PutUint32(reused.Data, i)
		b.add(reused)
	}
	oldest, _ := b.take()
	if first := binary.BigEndian.Uint32(oldest.(*coop.Packet).Data); first != sent-kept || b.lost != sent-kept {
		t.Errorf("the oldest is number %d, and %d are counted as lost", first, b.lost)
	}
	b.add(&coop.Packet{Channel: toTeam})
	b.add(&coop.Ended{})
	if b.discard(rules, mapRoutes); len(b.events) != 2 || b.size != 2*eventOverhead {
		t.Errorf("a move left %d events of %d bytes", len(b.events), b.size)
	}
}
