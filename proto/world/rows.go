package world

import "github.com/lamplight-coop/lamplight/proto/pb"

// RowKind says what a row holds. The values appear in stored keys and digests.
type RowKind byte

// The kinds of row.
const (
	FlagRow     RowKind = 'f'
	ItemRow     RowKind = 'i'
	KillRow     RowKind = 'k'
	SpawnRow    RowKind = 's'
	EnemyRow    RowKind = 'e'
	SlainRow    RowKind = 't'
	NPCRow      RowKind = 'n'
	QuestRow    RowKind = 'q'
	MapStateRow RowKind = 'm'
)

// flagsPerRow keeps the rewrite for one flag to about 500 bytes at worst, and a
// world of 250,000 neighbouring flags to about 500 rows.
const flagsPerRow = 512

// Row names the unit in which a world is stored, so that a change rewrites a
// few hundred bytes and never the world.
type Row struct {
	Kind RowKind
	ID   uint64
}

// Touches calls visit for each row that the entry changes. Call it before Apply.
func (s *State) Touches(e *pb.Entry, visit func(Row)) {
	switch change := e.GetChange().(type) {
	case *pb.Entry_Flag:
		if change.Flag.GetMap() == 0 {
			visit(Row{FlagRow, uint64(change.Flag.GetId() / flagsPerRow)})
		}
	case *pb.Entry_Item:
		visit(Row{ItemRow, change.Item.GetId()})
	case *pb.Entry_Enemy:
		visit(Row{EnemyRow, pair(change.Enemy.GetMap(), change.Enemy.GetEnemy())})
	case *pb.Entry_Kill:
		visit(Row{Kind: SlainRow})
		visit(Row{KillRow, pair(change.Kill.GetMap(), change.Kill.GetEnemy())})
	case *pb.Entry_Npc:
		visit(Row{NPCRow, uint64(change.Npc.GetId())})
	case *pb.Entry_Quest:
		visit(Row{QuestRow, uint64(change.Quest.GetId())})
	case *pb.Entry_MapState:
		visit(Row{MapStateRow, uint64(change.MapState.GetMap())})
	case *pb.Entry_Respawn:
		visit(Row{SpawnRow, uint64(change.Respawn.GetMap())})
		s.eachArea(change.Respawn.GetMap(), func(id uint32, a *area) {
			for enemy := range a.enemies {
				visit(Row{EnemyRow, pair(id, enemy)})
			}
			for enemy, boss := range a.kills {
				if !boss {
					visit(Row{KillRow, pair(id, enemy)})
				}
			}
		})
	}
}

// Rows calls visit, in a fixed order, for each row that may hold something.
func (s *State) Rows(visit func(Row)) {
	visit(Row{Kind: SlainRow})
	for _, word := range sortedKeys(s.flags) {
		visit(Row{FlagRow, uint64(word / (flagsPerRow / 64))})
	}
	for _, item := range s.Items() {
		visit(Row{ItemRow, item})
	}
	each := func(kind RowKind, high uint32, ids []uint32) {
		for _, id := range ids {
			visit(Row{kind, pair(high, id)})
		}
	}
	each(NPCRow, 0, s.NPCs())
	each(QuestRow, 0, s.Quests())
	each(MapStateRow, 0, s.MapStates())
	for _, onMap := range sortedKeys(s.areas) {
		visit(Row{SpawnRow, uint64(onMap)})
		each(KillRow, onMap, s.Kills(onMap))
		each(EnemyRow, onMap, s.Enemies(onMap))
	}
}

// Row returns what a row holds now. An empty row encodes to no bytes.
func (s *State) Row(row Row) *pb.WorldPart {
	part := &pb.WorldPart{}
	s.addRow(part, row)
	return part
}

func (s *State) addRow(part *pb.WorldPart, row Row) {
	high, low := uint32(row.ID>>32), uint32(row.ID)
	switch row.Kind {
	case FlagRow:
		const words = flagsPerRow / 64
		for i := range uint32(words) {
			part.Flags = s.appendWord(part.Flags, low*words+i)
		}
		part.Flags = differences(part.Flags)
	case ItemRow:
		if taker, taken := s.items[row.ID]; taken {
			part.Items = append(part.Items, &pb.Item{Id: row.ID, Taker: taker[:]})
		}
	case KillRow:
		if dead, boss := s.Killed(high, low); dead {
			part.Kills = append(part.Kills, &pb.Kill{Map: high, Enemy: low, Boss: boss})
		}
	case SpawnRow:
		if spawn := s.read(low).spawn; spawn != 0 {
			part.Spawns = append(part.Spawns, &pb.Spawn{Map: low, Position: spawn})
		}
	case SlainRow:
		part.Slain = s.counts.Slain
	case NPCRow:
		if state := s.npcs[low]; state != 0 {
			part.Npcs = append(part.Npcs, &pb.Npc{Id: low, State: state})
		}
	case QuestRow:
		if step := s.quests[low]; step != 0 {
			part.Quests = append(part.Quests, &pb.Quest{Id: low, Step: step})
		}
	case MapStateRow:
		if data := s.mapStates[low]; data != nil {
			part.MapStates = append(part.MapStates, &pb.MapState{Map: low, Data: data})
		}
	case EnemyRow:
		if e, ok := s.Enemy(high, low); ok {
			part.Enemies = append(part.Enemies, e.Message(high, low))
		}
	}
}

// Message returns the enemy as it travels and is stored.
func (e Enemy) Message(onMap, enemy uint32) *pb.Enemy {
	return &pb.Enemy{Map: onMap, Enemy: enemy, Known: e.Known, Base: e.Base, Damage: e.Damage, Boss: e.Boss}
}
