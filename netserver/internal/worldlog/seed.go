package worldlog

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// Seedable reports whether the world may still start from a save. It may for all
// of its first hunt, so that a leader who is slow to load is not forestalled.
func (l *Log) Seedable(hunt uint64) bool {
	return !l.meta.Seeded && (l.head.Position == 0 || l.meta.FirstHunt == hunt)
}

// Seed adds a player's progress to the world, as one step of its position. It
// leaves out what the profile keeps from a world, what the world has already and
// what would not fit. Call show when the batch is on disk; no entry describes the
// step, so every member then needs a snapshot.
func (l *Log) Seed(now time.Time, player link.Key, rules *profile.Profile, parts []*pb.WorldPart) (show func()) {
	s := sower{Log: l, player: player, rules: rules}
	for _, part := range parts {
		s.sow(part)
	}
	l.meta.Seeded = true
	step := l.order(now, &pb.Entry{}, true)
	return func() {
		for _, part := range s.sown {
			l.shown.Merge(part)
		}
		l.Show(step)
		l.tail = nil
	}
}

// sower applies a seed's facts to the head, and collects those that it took.
type sower struct {
	*Log
	player link.Key
	rules  *profile.Profile
	sown   []*pb.WorldPart
}

func (s *sower) add(e *pb.Entry) {
	s.head.Touches(e, s.unsavedRows.Mark)
	s.head.Apply(e)
}

func (s *sower) sow(part *pb.WorldPart) {
	taken, head := &pb.WorldPart{}, s.head
	s.sown = append(s.sown, taken)

	flag := &pb.Flag{On: true}
	flagEntry, previous := &pb.Entry{Change: &pb.Entry_Flag{Flag: flag}}, uint32(0)
	for _, step := range part.GetFlags() {
		flag.Id += step
		if flag.Id <= profile.MaxFlag && s.rules.FlagScope(flag.Id) == profile.ScopeWorld && head.Counts().Flags < s.rules.MaxFlags {
			s.add(flagEntry)
			taken.Flags, previous = append(taken.Flags, flag.Id-previous), flag.Id
		}
	}
	for _, item := range part.GetItems() {
		if head.Counts().Items < world.MaxItems {
			item.Taker = s.player[:]
			s.add(&pb.Entry{Change: &pb.Entry_Item{Item: item}})
			taken.Items = append(taken.Items, item)
		}
	}
	for _, kill := range part.GetKills() {
		counts := head.Counts()
		if kill.GetMap() != 0 && counts.Kills < s.rules.MaxKills && (counts.Maps < world.MaxMaps || head.HasMap(kill.GetMap())) {
			s.add(&pb.Entry{Change: &pb.Entry_Kill{Kill: kill}})
			taken.Kills = append(taken.Kills, kill)
		}
	}
	taken.Slain = head.Counts().Slain
	s.sowStories(part, taken)
}

func (s *sower) sowStories(part, taken *pb.WorldPart) {
	head := s.head
	for _, npc := range part.GetNpcs() {
		if head.NPC(npc.GetId()) == 0 && head.Counts().Stories < world.MaxStories {
			s.add(&pb.Entry{Change: &pb.Entry_Npc{Npc: npc}})
			taken.Npcs = append(taken.Npcs, npc)
		}
	}
	for _, quest := range part.GetQuests() {
		if head.Quest(quest.GetId()) < quest.GetStep() && head.Counts().Stories < world.MaxStories {
			s.add(&pb.Entry{Change: &pb.Entry_Quest{Quest: quest}})
			taken.Quests = append(taken.Quests, quest)
		}
	}
	for _, state := range part.GetMapStates() {
		if head.MapState(state.GetMap()) == nil && len(state.GetData()) <= world.MaxMapState && head.Counts().MapStates < world.MaxMapStates {
			s.add(&pb.Entry{Change: &pb.Entry_MapState{MapState: state}})
			taken.MapStates = append(taken.MapStates, state)
		}
	}
}
