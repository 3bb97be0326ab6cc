package worldlog

import (
	"bytes"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// npc: of two moves from the same state, the first wins. So an NPC whom one
// member has killed is not walked on by another who was still talking to them.
func (d *decision) npc(m *pb.Npc) *pb.Refusal {
	switch state := d.head.NPC(m.GetId()); {
	case state == m.GetState():
	case state != m.GetFrom():
		return pb.Refuse(pb.Refusal_CODE_CONFLICT, "That NPC has moved on to state %d.", state)
	case state == 0 && d.head.Counts().Stories >= world.MaxStories:
		return limit(world.MaxStories, "NPCs and quests")
	default:
		d.lasting(&pb.Entry{Change: &pb.Entry_Npc{Npc: &pb.Npc{Id: m.GetId(), State: m.GetState()}}})
	}
	return nil
}

// quest: the furthest step wins, so a quest never goes back.
func (d *decision) quest(m *pb.Quest) *pb.Refusal {
	switch step := d.head.Quest(m.GetId()); {
	case step >= m.GetStep():
	case step == 0 && d.head.Counts().Stories >= world.MaxStories:
		return limit(world.MaxStories, "NPCs and quests")
	default:
		d.lasting(&pb.Entry{Change: &pb.Entry_Quest{Quest: &pb.Quest{Id: m.GetId(), Step: m.GetStep()}}})
	}
	return nil
}

// mapState: the enemy owner's latest word stands.
func (d *decision) mapState(m *pb.MapState) *pb.Refusal {
	switch state := d.head.MapState(m.GetMap()); {
	case d.Hunt == nil || !d.Hunt.Owns(d.Seat, m.GetMap(), m.GetEpoch()):
		return notOwner()
	case len(m.GetData()) > world.MaxMapState:
		return pb.Refuse(pb.Refusal_CODE_INVALID, "A map's state is at most %d bytes.", world.MaxMapState)
	case bytes.Equal(state, m.GetData()):
	case state == nil && d.head.Counts().MapStates >= world.MaxMapStates:
		return limit(world.MaxMapStates, "map states")
	default:
		d.lasting(&pb.Entry{Change: &pb.Entry_MapState{MapState: &pb.MapState{Map: m.GetMap(), Data: m.GetData()}}})
	}
	return nil
}
