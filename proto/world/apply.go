package world

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Apply makes an entry's change. One of a kind that this build does not know
// still advances the position.
func (s *State) Apply(e *pb.Entry) {
	if e.GetPosition() != 0 {
		s.Position = e.GetPosition()
	}
	if e.GetBranch() != 0 {
		s.Branch = e.GetBranch()
	}
	switch change := e.GetChange().(type) {
	case *pb.Entry_Flag:
		if change.Flag.GetMap() != 0 {
			s.setVisitFlag(change.Flag)
		} else {
			s.setFlag(change.Flag.GetId(), change.Flag.GetOn())
		}
	case *pb.Entry_Item:
		s.take(change.Item)
	case *pb.Entry_Enemy:
		s.setEnemy(change.Enemy)
	case *pb.Entry_Kill:
		if dead, _ := s.Killed(change.Kill.GetMap(), change.Kill.GetEnemy()); !dead {
			s.counts.Slain++
		}
		s.kill(change.Kill)
	case *pb.Entry_Respawn:
		s.respawn(change.Respawn.GetMap(), e.GetPosition())
	case *pb.Entry_Npc:
		s.setNPC(change.Npc)
	case *pb.Entry_Quest:
		s.setQuest(change.Quest)
	case *pb.Entry_MapState:
		s.setMapState(change.MapState)
	}
}

// Towards returns the entries that give s the enemy health and visit flags of other.
func (s *State) Towards(other *State) (entries []*pb.Entry) {
	for _, onMap := range union(s.Maps(), other.Maps()) {
		for _, id := range union(s.Enemies(onMap), other.Enemies(onMap)) {
			have, _ := s.Enemy(onMap, id)
			if want, _ := other.Enemy(onMap, id); want != have {
				entries = append(entries, &pb.Entry{Change: &pb.Entry_Enemy{Enemy: want.Message(onMap, id)}})
			}
		}
	}
	for _, id := range union(s.VisitFlags(0), other.VisitFlags(0)) {
		if have, want := s.visitFlags[id], other.visitFlags[id]; have != want {
			flag := &pb.Flag{Id: id, On: want != 0, Map: cmp.Or(want, have)}
			entries = append(entries, &pb.Entry{Change: &pb.Entry_Flag{Flag: flag}})
		}
	}
	return entries
}

func union(a, b []uint32) []uint32 {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// Digest is a checksum of the lasting facts. It does not depend on the order in
// which they came about, and it detects accidents, not forgery.
func (s *State) Digest() uint64 { return s.digest }

// toggle adds a fact to the digest, or takes it out again.
func (s *State) toggle(kind RowKind, a, b uint64, extra []byte) {
	fact := make([]byte, 0, 64)
	fact = append(fact, byte(kind))
	fact = binary.LittleEndian.AppendUint64(fact, a)
	fact = binary.LittleEndian.AppendUint64(fact, b)
	s.digest ^= xxhash.Sum64(append(fact, extra...))
}

func (s *State) setFlag(id uint32, on bool) {
	word, bit := s.flags[id/64], uint64(1)<<(id%64)
	if (word&bit != 0) == on {
		return
	}
	if word ^= bit; word == 0 {
		delete(s.flags, id/64)
	} else {
		s.flags[id/64] = word
	}
	if on {
		s.counts.Flags++
	} else {
		s.counts.Flags--
	}
	s.toggle(FlagRow, uint64(id), 0, nil)
}

func (s *State) setVisitFlag(f *pb.Flag) {
	if f.GetOn() && f.GetMap() != 0 {
		s.visitFlags[f.GetId()] = f.GetMap()
	} else {
		delete(s.visitFlags, f.GetId())
	}
}

func (s *State) take(item *pb.Item) {
	if _, taken := s.items[item.GetId()]; taken {
		return
	}
	taker, _ := link.KeyFromBytes(item.GetTaker())
	s.items[item.GetId()] = taker
	s.toggle(ItemRow, item.GetId(), 0, taker[:])
}

// setEnemy keeps no record of an enemy that is neither reported nor hurt.
func (s *State) setEnemy(e *pb.Enemy) {
	enemies := s.write(e.GetMap()).enemies
	s.counts.Enemies -= len(enemies)
	if enemy := (Enemy{Base: e.GetBase(), Damage: e.GetDamage(), Known: e.GetKnown(), Boss: e.GetBoss()}); enemy == (Enemy{}) {
		delete(enemies, e.GetEnemy())
	} else {
		enemies[e.GetEnemy()] = enemy
	}
	s.counts.Enemies += len(enemies)
	s.prune(e.GetMap())
}

func (s *State) kill(k *pb.Kill) {
	kills := s.write(k.GetMap()).kills
	boss, dead := kills[k.GetEnemy()]
	switch {
	case dead && (boss || !k.GetBoss()):
		return
	case dead:
		s.toggle(KillRow, pair(k.GetMap(), k.GetEnemy()), 0, nil)
	default:
		s.counts.Kills++
	}
	kills[k.GetEnemy()] = k.GetBoss()
	var mark uint64
	if k.GetBoss() {
		s.counts.Bosses++
		mark = 1
	}
	s.toggle(KillRow, pair(k.GetMap(), k.GetEnemy()), mark, nil)
}

func (s *State) respawn(onMap uint32, position uint64) {
	s.setSpawn(onMap, position)
	s.eachArea(onMap, func(id uint32, a *area) {
		s.counts.Enemies -= len(a.enemies)
		clear(a.enemies)
		for enemy, boss := range a.kills {
			if !boss {
				delete(a.kills, enemy)
				s.counts.Kills--
				s.toggle(KillRow, pair(id, enemy), 0, nil)
			}
		}
		s.prune(id)
	})
}

func (s *State) setSpawn(onMap uint32, position uint64) {
	a := s.write(onMap)
	for _, spawn := range [...]uint64{a.spawn, position} {
		if spawn != 0 {
			s.toggle(SpawnRow, uint64(onMap), spawn, nil)
		}
	}
	a.spawn = position
}

// eachArea visits one map, or all of them if onMap is 0, in no set order.
func (s *State) eachArea(onMap uint32, visit func(uint32, *area)) {
	if onMap == 0 {
		for id, a := range s.areas {
			visit(id, a)
		}
	} else if a := s.areas[onMap]; a != nil {
		visit(onMap, a)
	}
}

func pair(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }
