package link

import (
	"bytes"
	"net/netip"
	"testing"
	"time"
)

func TestClientFollowsAHostThatSendsFromANewAddress(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	p.conn.SetHunting(true)
	r.host.conn.SetHunting(true)
	r.send(&p.side, Control, nil)
	r.Run(time.Second)
	r.host.port.Move(playerAddr(3, 31620))
	r.await("the link to follow", QuietAfter, func() bool { return p.conn.Addr() == r.host.port.Addr() })
	r.send(&p.side, Reliable, []byte("up"))
	r.await("a message", time.Second, func() bool { return len(r.host.got) == 2 })
	r.expectEvents(&p.side, "opened")
}

func TestClientStaysWithAHostThatOnlySendsFromElsewhere(t *testing.T) {
	r := newRig(t, 1, clean)
	p := r.join()
	elsewhere := playerAddr(66, 53)
	r.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		if to == elsewhere {
			t.Errorf("sent %#x to an address that only sends", datagram[0])
		}
		if from == hostAddr {
			p.Receive(r.Now(), elsewhere, bytes.Clone(datagram))
			p.port.Wake()
		}
		return from != hostAddr
	}
	r.Run(10 * time.Second)
	if p.conn.Addr() != hostAddr {
		t.Errorf("the link is at %v", p.conn.Addr())
	}
	r.expectEvents(&p.side, "opened")
}
