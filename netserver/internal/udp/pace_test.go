package udp

import (
	"testing"
	"time"
)

func TestOnlyManyServedDatagramsMakeASocketBusy(t *testing.T) {
	for every, want := range map[time.Duration]bool{busyWithin / busyCount / 2: true, 2 * busyWithin / busyCount: false} {
		p := pace{readAt: time.Unix(1, 0)}
		for range 2 * busyCount {
			p.readAt = p.readAt.Add(every)
			p.count(1)
		}
		if _, busy := p.gatherUntil(p.readAt); busy != want {
			t.Errorf("one each %v: busy is %v", every, busy)
		}
	}
}
