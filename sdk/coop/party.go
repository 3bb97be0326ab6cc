package coop

import (
	"bytes"
	"cmp"
	"time"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// vitalsEvery is how often a change of HP alone is sent. Going down is sent at once.
const vitalsEvery = 250 * time.Millisecond

// Vitals is a member's health.
type Vitals struct {
	HP, MaxHP uint32
	Downed    bool
}

func vitalsFrom(m *pb.Vitals) Vitals { return Vitals{m.GetHp(), m.GetMaxHp(), m.GetDowned()} }

// party is this game's own vitals, and everyone's portraits.
type party struct {
	vitals, sent Vitals
	sentAt       time.Time
	life         uint32
	wipe         uint32 // the number of the last wipe that the game was told of

	portraits [pb.Seats]*pb.Portrait
	own       *pb.Portrait
	atHost    uint64 // the hash of the own portrait that the host has
}

// SetVitals tells the team this member's health. Call it as often as you like:
// only changes are sent.
func (c *Client) SetVitals(vitals Vitals) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.inHunt(); err != nil {
		return err
	}
	c.party.vitals = vitals
	c.sendVitals(c.platform.Now())
	return nil
}

// Revive stands up a downed member on this game's map. Everyone gets Revived.
func (c *Client) Revive(seat int) Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.inHunt(); err != nil {
		return c.settle(err)
	}
	if seat < 0 || seat >= pb.Seats {
		return c.settle(ErrInvalid)
	}
	return c.ask(&pb.ToHost{Body: &pb.ToHost_Revive{Revive: &pb.Revive{Seat: uint32(seat), Life: c.hunt.hunters[seat].GetVitals().GetLife()}}})
}

// SetPortrait gives this member's picture, of at most 64 KiB; launchers show PNG
// and JPEG. It may be called before a hunt, and is sent only when it has changed.
func (c *Client) SetPortrait(data []byte) error {
	if err := fits("a portrait", data, pb.MaxPortrait); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if hash := pb.PortraitHash(data); hash != c.party.own.GetHash() {
		c.party.own = &pb.Portrait{Hash: hash, Data: bytes.Clone(data)}
	}
	return nil
}

// Portrait returns a member's picture, or nil. Do not change it.
func (c *Client) Portrait(seat int) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case seat < 0 || seat >= pb.Seats:
		return nil
	case seat == c.seat():
		return cmp.Or(c.party.own, c.party.portraits[seat]).GetData()
	}
	return c.party.portraits[seat].GetData()
}

func (c *Client) sendVitals(now time.Time) {
	p := &c.party
	if !c.hunt.current || p.vitals == p.sent || p.vitals.Downed == p.sent.Downed && now.Sub(p.sentAt) < vitalsEvery {
		return
	}
	vitals := &pb.Vitals{Hp: p.vitals.HP, MaxHp: p.vitals.MaxHP, Downed: p.vitals.Downed, Life: p.life}
	if c.say(&pb.ToHost{Body: &pb.ToHost_Vitals{Vitals: vitals}}) {
		p.sent, p.sentAt = p.vitals, now
	}
}

// sendPortrait waits for the Bulk backlog, so that a game which changes its
// picture faster than the link carries it only skips some.
func (c *Client) sendPortrait() {
	p := &c.party
	if c.hunt.current && !c.config.Launcher && p.own != nil && p.own.Hash != p.atHost && len(c.bulk) == 0 {
		p.atHost = p.own.Hash
		c.sayInBulk(&pb.ToHost{Body: &pb.ToHost_Portrait{Portrait: &pb.Portrait{Data: p.own.Data}}})
	}
}

func (c *Client) setPortrait(m *pb.Portrait) {
	if m.GetSeat() < pb.Seats && m.GetHash() != c.party.portraits[m.GetSeat()].GetHash() {
		c.party.portraits[m.GetSeat()] = m
		c.emit(&PortraitChanged{Seat: int(m.GetSeat())})
	}
}

// heldPortraits tells a new link which portraits it need not send.
func (c *Client) heldPortraits() (held []*pb.Portrait) {
	for _, m := range c.party.portraits {
		if m != nil {
			held = append(held, &pb.Portrait{Seat: m.Seat, Hash: m.Hash})
		}
	}
	return held
}

// forgetPortraits drops those of the members who have left their seats.
func (c *Client) forgetPortraits(before, after *pb.TeamState) {
	for _, m := range before.GetMembers() {
		stayed := false
		for _, now := range after.GetMembers() {
			stayed = stayed || before.Id == after.Id && now.Seat == m.Seat && bytes.Equal(now.Key, m.Key)
		}
		if !stayed {
			c.party.portraits[m.Seat%pb.Seats] = nil
		}
	}
}

// changeVitals tells the game how a member's vitals differ from before.
func (c *Client) changeVitals(seat int, before, after *pb.Vitals) {
	own := seat == c.hunt.seat && !c.config.Launcher
	if p := &c.party; own && after.GetLife() > p.life {
		p.life, p.vitals.Downed, p.sent = after.GetLife(), false, vitalsFrom(after)
	}
	if before != nil && after.GetLife() > before.GetLife() {
		c.emit(&Revived{Seat: seat, By: int(after.GetRevivedBy())})
	}
	if !own && vitalsFrom(before) != vitalsFrom(after) {
		c.emit(&VitalsChanged{Seat: seat, Vitals: vitalsFrom(after)})
	}
}

func (c *Client) wiped(wipe *pb.Wipe) {
	if wipe.GetNumber() > c.party.wipe {
		c.party.wipe = wipe.GetNumber()
		c.emit(&Wiped{Map: wipe.GetMap()})
	}
}

// resumeParty squares this game's vitals and portrait with a new link's state.
func (c *Client) resumeParty(state *pb.Hunt) {
	own := c.hunt.hunters[c.hunt.seat].GetVitals()
	c.party.sent, c.party.atHost = vitalsFrom(own), state.GetPortrait()
	if c.config.Launcher {
		c.party.sent = c.party.vitals
	} else {
		c.wiped(own.GetWipe())
	}
}

func (p *party) endHunt() {
	*p = party{portraits: p.portraits, own: p.own}
}
