package coop

import (
	"bytes"
	"cmp"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// GoOn stops waiting for the members who are still loading; they join when they
// can. Any member may ask, once somebody has loaded.
func (c *Client) GoOn() Request {
	return c.askNow(&pb.ToHost{Body: &pb.ToHost_GoOn{GoOn: &pb.GoOn{}}})
}

// SetJoinData gives up to 4 KiB by which other games join this one's own session.
// It is passed on whenever this game is the game host, now or later in the hunt.
func (c *Client) SetJoinData(data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := cmp.Or(c.inHunt(), fits("join data", data, pb.MaxJoinData)); err != nil {
		return err
	}
	if !bytes.Equal(data, c.hunt.joinData) {
		c.hunt.joinData = bytes.Clone(data)
		c.sendJoinData()
	}
	return nil
}

// SetEnemyState gives, as the enemy owner, up to 16 KiB that a successor needs
// beyond HP, such as the enemies' positions. Once or twice a second is plenty.
func (c *Client) SetEnemyState(data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := cmp.Or(c.owning(), fits("the enemies' state", data, pb.MaxEnemyState)); err != nil {
		return err
	}
	c.hunt.enemyState = &pb.EnemyState{Map: c.hunt.onMap, Epoch: c.hunt.epoch(), Data: bytes.Clone(data)}
	c.hunt.enemyStateDue = true
	return nil
}

// owning is nil for a game that owns the enemies of its map.
func (c *Client) owning() error {
	if err := c.inHunt(); err != nil || c.hunt.epoch() != 0 {
		return err
	}
	return ErrNotOwner
}

func (c *Client) sendJoinData() {
	if h := &c.hunt; h.current && h.gameHost() == h.seat {
		c.sayOrRelink(&pb.ToHost{Body: &pb.ToHost_JoinData{JoinData: &pb.JoinData{Data: h.joinData}}})
	}
}

// sendEnemyState sends only the newest state, and only when the link has room,
// unless it is the owner's last word.
func (c *Client) sendEnemyState(last bool) {
	if h := &c.hunt; h.current && h.enemyStateDue && c.linked() && (last || c.conn.Queued(link.Control) < pb.MaxEnemyState) {
		h.enemyStateDue = !c.say(&pb.ToHost{Body: &pb.ToHost_EnemyState{EnemyState: h.enemyState}})
	}
}

func (h *hunt) gameHost() int { return int(h.gathering.GetGameHost()) - 1 }

func (h *hunt) waitingFor() (seats []int) {
	for seat := range pb.Seats {
		if packet.Seats(h.gathering.GetWaiting()).Has(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (c *Client) setGathering(g *pb.Gathering) {
	h := &c.hunt
	before := h.gathering
	h.gathering = g
	if before.GetGameHost() != g.GetGameHost() || !bytes.Equal(before.GetJoinData(), g.GetJoinData()) {
		c.emit(&GameHostChanged{Seat: h.gameHost(), JoinData: g.GetJoinData()})
	}
	if h.joinData != nil && !bytes.Equal(h.joinData, g.GetJoinData()) {
		c.sendJoinData()
	}
	switch {
	case h.together: // even if a restarted host had not saved that
	case g.GetTogether():
		h.together = true
		c.emit(&Together{})
	case before.GetWaiting() != g.GetWaiting():
		c.emit(&Waiting{Seats: h.waitingFor()})
	}
}
