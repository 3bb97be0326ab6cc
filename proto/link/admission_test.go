package link

import (
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/internal/testsize"
)

// flushes is the time of the two Flushes that a handshake takes: the simulator counts a microsecond for each.
const flushes = 2 * time.Microsecond

func TestCrowdBehindOneAddressGetsIn(t *testing.T) {
	t.Parallel()
	for crowd, within := range map[int]time.Duration{64: 4*clean.Delay + 64*flushes, testsize.Pick(t, 1000, 200): 3 * time.Second} {
		r := newRig(t, 1, clean)
		r.host.distrust = true
		r.host.onReceived = func(c *Conn, _ Message) { c.Trust() }
		in := 0
		for n := range crowd {
			r.addPlayer(playerAddr(1, 1000+n)).onOpened = func(c *Conn) {
				_ = c.Send(Control, nil, []byte("hello"))
				in++
			}
		}
		r.await("the crowd", within, func() bool { return in == crowd })
		if evicted := r.host.Counters().Evicted; evicted != 0 {
			t.Fatalf("%d evicted", evicted)
		}
	}
}

func TestStrangerCannotLockFriendsOut(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1, clean)
	r.host.distrust = true
	for n := range maxStrangers + 10 {
		r.host.budget.reward(clockStart, payerAt(playerAddr(66, 0).Addr())) // or debt would stop it sooner
		r.addPlayer(playerAddr(66, 1000+n))
	}
	r.Run(time.Second)
	friend := r.addPlayer(playerAddr(2, 5000))
	r.await("the friend", 4*clean.Delay+flushes, func() bool { return friend.conn != nil })
	r.Run(strangerGrace + 2*time.Second)
	r.expectEvents(&friend.side, "opened")
	if links := len(r.host.end.links); links != maxStrangers || r.host.Counters().Refused == 0 {
		t.Fatalf("%d links; %+v", links, r.host.Counters())
	}
}

func TestUntrustedLinkHoldsLittleAndLosesNothing(t *testing.T) {
	r := newRig(t, 1, hostile)
	r.host.distrust = true
	p := r.join()
	r.send(&p.side, Unreliable, payload(0, MaxGame))
	r.send(&p.side, Control, payload(1, 60<<10))
	r.send(&p.side, Control, payload(2, MaxControl))
	r.RunUntil(30*time.Second, func() bool {
		if size := held(r.host.conn); size > untrustedBuffer {
			t.Fatalf("holds %d bytes", size)
		}
		return false
	})
	if len(r.host.got) != 1 || r.host.Counters().NoRoom == 0 {
		t.Fatalf("%d messages; %+v", len(r.host.got), r.host.Counters())
	}
	r.host.conn.Trust()
	r.await("the long message", 10*time.Second, func() bool { return len(r.host.got) == 2 })
}
