package link

import (
	"bytes"
	"testing"
	"time"
)

func TestLinksShareBulkBuffersButNoBytes(t *testing.T) {
	r := newRig(t, 1, clean)
	var players []*player
	var conns []*Conn
	r.host.onReceived = func(c *Conn, m Message) { _ = c.Send(Bulk, nil, m.Body) } // a failure shows as no echo
	for round := range 4 {
		p := r.addPlayer(playerAddr(round, 5000))
		r.await("a link", time.Second, func() bool { return p.conn != nil })
		players, conns = append(players, p), append(conns, r.host.conn)
		for i, p := range players {
			p.got = nil
			r.send(&p.side, Bulk, payload(10*round+i, 16<<10))
		}
		r.Run(2 * time.Second)
		for i, p := range players {
			if len(p.got) != 1 || !bytes.Equal(p.got[0].Body, payload(10*round+i, 16<<10)) {
				t.Fatalf("round %d: player %d did not get their own message back", round, i)
			}
			if kept := cap(conns[i].outboxes[Bulk].bytes.buffer) + cap(conns[i].inboxes[Bulk].partial); kept > 0 {
				t.Fatalf("round %d: link %d keeps %d bytes at rest", round, i, kept)
			}
		}
	}
}
