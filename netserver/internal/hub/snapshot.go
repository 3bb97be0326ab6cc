package hub

import (
	"cmp"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// chunk is a message that waits for room in a link's Bulk queue.
type chunk struct {
	message []byte
	// ends marks the last chunk of a snapshot.
	ends bool
}

// snapshot serves a SnapshotRequest. One that follows is cut at once; any other
// waits its turn, so that it shows the link's own earlier proposals.
func (h *Hub) snapshot(p *peer, request *pb.SnapshotRequest) (inTurn bool) {
	if request.GetId() == 0 || request.GetFollow() && (request.GetMap() != 0 || request.GetOther() != 0) || p.snapshots >= pb.MaxSnapshots {
		return false
	}
	p.snapshots++
	if request.GetFollow() {
		h.cut(p, request)
	} else {
		h.whenSavedOrFailing(func() { h.cut(p, request) })
	}
	return true
}

func (h *Hub) cut(p *peer, request *pb.SnapshotRequest) {
	if p.stage != admitted {
		return
	}
	chunks := []*pb.Snapshot{{
		Id: request.GetId(), Last: true,
		Refusal: pb.Refuse(pb.Refusal_CODE_NOT_NOW, "You are not in a team, so you have no team world."),
	}}
	if r, other := p.room, request.GetOther(); r != nil && other != 0 && (!r.team.Keeps(other) || h.worlds[other] == nil) {
		chunks[0].Refusal = pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Your team has no such world.")
	} else if r != nil {
		r.tellEntries() // these are in the snapshot, and must not follow it
		log := cmp.Or(h.worlds[other], r.log)
		chunks = log.Snapshot(request, func(player link.Key) string { return cmp.Or(h.nameOf(player), r.team.NameOf(player)) })
		if p.game == nil {
			chunks[len(chunks)-1].Header = worldfile.At(log.Meta(), log.Shown())
		}
		if request.GetFollow() {
			p.following, p.lastingOnly = request.GetId(), request.GetLastingOnly()
		}
	}
	for _, c := range chunks {
		h.sendBulk(p, chunk{message: pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Snapshot{Snapshot: c}}), ends: c.GetLast()})
	}
}

func (h *Hub) sendBulk(p *peer, c chunk) {
	if len(p.backlog) == 0 {
		h.streaming = append(h.streaming, p)
	}
	p.backlog = append(p.backlog, c)
}

// stream moves chunks into the Bulk queues that have room.
func (h *Hub) stream() {
	h.streaming = slices.DeleteFunc(h.streaming, func(p *peer) bool {
		for len(p.backlog) > 0 && p.conn.Send(link.Bulk, nil, p.backlog[0].message) == nil {
			if p.backlog[0].ends {
				p.snapshots--
			}
			p.backlog[0] = chunk{}
			p.backlog = p.backlog[1:]
		}
		return len(p.backlog) == 0
	})
}
