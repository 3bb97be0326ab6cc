package world

import "github.com/lamplight-coop/lamplight/proto/pb"

// NPC returns an NPC's state.
func (s *State) NPC(id uint32) uint32 { return s.npcs[id] }

// NPCs returns the NPCs that are not in state 0, ascending.
func (s *State) NPCs() []uint32 { return sortedKeys(s.npcs) }

// Quest returns a quest's step.
func (s *State) Quest(id uint32) uint32 { return s.quests[id] }

// Quests returns the quests that have begun, ascending.
func (s *State) Quests() []uint32 { return sortedKeys(s.quests) }

// MapState returns a map's state. The caller must not change it.
func (s *State) MapState(onMap uint32) []byte { return s.mapStates[onMap] }

// MapStates returns the maps that have a state, ascending.
func (s *State) MapStates() []uint32 { return sortedKeys(s.mapStates) }

func (s *State) setNPC(m *pb.Npc)     { s.setStory(NPCRow, s.npcs, m.GetId(), m.GetState()) }
func (s *State) setQuest(m *pb.Quest) { s.setStory(QuestRow, s.quests, m.GetId(), m.GetStep()) }

func (s *State) setStory(kind RowKind, values map[uint32]uint32, id, value uint32) {
	if old := values[id]; old != 0 {
		s.toggle(kind, uint64(id), uint64(old), nil)
		delete(values, id)
	}
	if value != 0 {
		s.toggle(kind, uint64(id), uint64(value), nil)
		values[id] = value
	}
}

func (s *State) setMapState(m *pb.MapState) {
	if old := s.mapStates[m.GetMap()]; old != nil {
		s.toggle(MapStateRow, uint64(m.GetMap()), 0, old)
		delete(s.mapStates, m.GetMap())
	}
	if len(m.GetData()) > 0 {
		s.toggle(MapStateRow, uint64(m.GetMap()), 0, m.GetData())
		s.mapStates[m.GetMap()] = m.GetData()
	}
}
