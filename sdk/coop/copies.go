package coop

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// offerChunk is how much of a world's file goes in one message.
const offerChunk = 48 << 10

// offered is a copy that the host has yet to answer for.
type offered struct {
	request Request
	file    []byte
	sent    bool // on this link
}

// Copy returns the world that the team plays, as a file from which any member can
// host. It is nil for a game, and for a launcher that does not have the world yet.
func (c *Client) Copy() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r := &c.replica; r.state != nil && r.header != nil {
		return c.fileOf(r.header, r.state)
	}
	return nil
}

// FetchCopy is Copy for any of the team's worlds. The file arrives in Done.Copy.
func (c *Client) FetchCopy(id uint64) Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.config.Launcher || id == 0 {
		return c.settle(&refusal{ErrInvalid, "Only a launcher keeps copies, each of a world that it names."})
	}
	return c.fetch(&pb.SnapshotRequest{Other: id, LastingOnly: true})
}

// OfferCopy gives the host a copy of a world of one of this player's teams. The
// host takes what is later than its own, and no hunt begins meanwhile.
func (c *Client) OfferCopy(file []byte) Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch err := fits("a world's file", file, worldfile.MaxSize); {
	case c.status.State == StateClosed:
		return c.settle(ErrClosed)
	case err != nil:
		return c.settle(err)
	}
	request := c.newRequest()
	c.offered = append(c.offered, offered{request: request, file: slices.Clone(file)})
	c.sendOffers()
	c.transmit(c.platform.Now())
	return request
}

func (c *Client) sendOffers() {
	message := func(m *pb.Offer) *pb.ToHost { return &pb.ToHost{Body: &pb.ToHost_Offer{Offer: m}} }
	for i := range c.offered {
		o := &c.offered[i]
		if o.sent {
			continue
		}
		if !c.say(message(&pb.Offer{})) {
			return
		}
		o.sent = true
		for data := range slices.Chunk(o.file, offerChunk) {
			c.sayInBulk(message(&pb.Offer{Data: data}))
		}
		c.sayInBulk(message(&pb.Offer{Last: true}))
	}
}

func (c *Client) offerAnswered(m *pb.OfferAnswer) {
	if len(c.offered) == 0 || !c.offered[0].sent {
		return
	}
	done := &Done{Request: c.offered[0].request}
	if m.GetRefusal() != nil {
		done.Err = refusalError(m.GetRefusal())
	}
	c.offered = slices.Delete(c.offered, 0, 1)
	c.emit(done)
	c.sendOffers()
}

// fileOf joins a world to the team as it is now, or returns nil if it is not the team's.
func (c *Client) fileOf(header *pb.WorldHeader, state *world.State) []byte {
	team := c.lobby.team
	if team.GetCharter() == nil || c.lobby.rules == nil || header.GetTeam() != team.GetId() {
		return nil
	}
	charter := proto.CloneOf(team.Charter)
	charter.Profile = c.lobby.rules.Text()
	header = worldfile.At(header, state)
	for _, w := range team.Worlds {
		if w.Id == header.Id && w.Edition > header.Edition {
			header.Edition, header.Name, header.Deleted, header.Beside = w.Edition, w.Name, w.Deleted, w.Beside
		}
	}
	return worldfile.Encode(&pb.WorldCopy{Team: charter, World: header, Parts: state.Parts(world.Selection{Lasting: true})})
}

// extendHeader keeps the replica's history up with an entry.
func (c *Client) extendHeader(e *pb.Entry) {
	header := c.replica.header
	if header == nil || e.GetPosition() <= header.Position {
		return
	}
	header.Position, header.Played = e.GetPosition(), c.platform.Now().UnixMilli()
	if e.GetBranch() != 0 {
		host := c.status.HostKey
		header.Lineage = append(header.Lineage, &pb.Branch{Id: e.GetBranch(), From: header.Position - 1, Began: header.Played, Host: host[:]})
	}
}
