package world

import (
	"slices"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// A part stays near 64 KiB: a flag takes up to 5 bytes, and a fact other than a
// map's state up to factBytes.
const (
	factBytes    = 50
	flagsPerPart = 12000
	factsPerPart = 1200
)

// Selection chooses what Parts returns.
type Selection struct {
	// Map, unless it is 0, leaves out other maps' enemies, kills, state and visit flags.
	Map              uint32
	Lasting, Passing bool
}

// Parts cuts the world into pieces for a snapshot, in a fixed order.
func (s *State) Parts(want Selection) []*pb.WorldPart {
	var c cutter
	if want.Lasting {
		for ids := range slices.Chunk(s.Flags(), flagsPerPart) {
			c.parts = append(c.parts, &pb.WorldPart{Flags: differences(ids)})
		}
		for _, item := range s.Items() {
			s.addRow(c.next(), Row{ItemRow, item})
		}
		s.cutStories(&c, want)
		s.addRow(c.next(), Row{Kind: SlainRow})
	}
	for _, id := range sortedKeys(s.areas) {
		if want.Map == 0 || id == 0 || id == want.Map {
			s.cutArea(&c, id, want)
		}
	}
	if want.Passing {
		for _, id := range s.VisitFlags(want.Map) {
			part := c.next()
			part.VisitFlags = append(part.VisitFlags, &pb.Flag{Id: id, On: true, Map: s.visitFlags[id]})
		}
	}
	return c.parts
}

func (s *State) cutStories(c *cutter, want Selection) {
	for _, id := range s.NPCs() {
		s.addRow(c.next(), Row{NPCRow, uint64(id)})
	}
	for _, id := range s.Quests() {
		s.addRow(c.next(), Row{QuestRow, uint64(id)})
	}
	for _, id := range s.MapStates() {
		if want.Map == 0 || id == want.Map {
			s.addRow(c.next(), Row{MapStateRow, uint64(id)})
			c.room -= len(s.mapStates[id]) / factBytes
		}
	}
}

func (s *State) cutArea(c *cutter, id uint32, want Selection) {
	if want.Lasting {
		s.addRow(c.next(), Row{SpawnRow, uint64(id)})
		for _, enemy := range s.Kills(id) {
			s.addRow(c.next(), Row{KillRow, pair(id, enemy)})
		}
	}
	if want.Passing {
		for _, enemy := range s.Enemies(id) {
			s.addRow(c.next(), Row{EnemyRow, pair(id, enemy)})
		}
	}
}

// cutter hands out the part that the next fact goes in.
type cutter struct {
	parts []*pb.WorldPart
	room  int
}

func (c *cutter) next() *pb.WorldPart {
	if c.room <= 0 {
		c.parts = append(c.parts, &pb.WorldPart{})
		c.room = factsPerPart
	}
	c.room--
	return c.parts[len(c.parts)-1]
}

// differences rewrites ascending ids in place as the steps between them.
func differences(ids []uint32) []uint32 {
	var previous uint32
	for i, id := range ids {
		ids[i], previous = id-previous, id
	}
	return ids
}

// Merge adds a part's facts to the world.
func (s *State) Merge(part *pb.WorldPart) {
	s.counts.Slain = max(s.counts.Slain, part.GetSlain())
	var id uint32
	for _, step := range part.GetFlags() {
		id += step
		s.setFlag(id, true)
	}
	for _, item := range part.GetItems() {
		s.take(item)
	}
	for _, kill := range part.GetKills() {
		s.kill(kill)
	}
	for _, spawn := range part.GetSpawns() {
		s.setSpawn(spawn.GetMap(), spawn.GetPosition())
	}
	for _, npc := range part.GetNpcs() {
		s.setNPC(npc)
	}
	for _, quest := range part.GetQuests() {
		s.setQuest(quest)
	}
	for _, state := range part.GetMapStates() {
		s.setMapState(state)
	}
	for _, enemy := range part.GetEnemies() {
		s.setEnemy(enemy)
	}
	for _, flag := range part.GetVisitFlags() {
		s.setVisitFlag(flag)
	}
}
