package worldfile

import (
	"errors"
	"fmt"
	"math"

	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// These keep each row that a copy becomes far below the store's limit.
const (
	// MaxRoster counts a team's members and former members.
	MaxRoster = 1024
	// MaxWorlds counts all of a team's worlds, deleted ones and forks too.
	MaxWorlds = 64
	// maxLineage is an evening a day for 27 years.
	maxLineage = 10000
	maxLedger  = 512 << 10
	maxText    = 160
	// maxCount leaves every counter room to go on counting.
	maxCount = math.MaxInt32
	// The ceilings of a profile's own limits: a team may have lowered them since.
	maxFlags, maxKills = 250000, 32768
)

// State returns the world that a copy holds.
func State(c *pb.WorldCopy) *world.State {
	state := world.New()
	for _, part := range c.GetParts() {
		state.Merge(part)
	}
	state.Position, state.Branch = c.GetWorld().GetPosition(), tip(c.GetWorld())
	return state
}

// check also makes the copy's text safe to show.
func check(c *pb.WorldCopy) error {
	team, header := c.GetTeam(), c.GetWorld()
	if team.GetId() == 0 || header.GetId() == 0 || header.GetFamily() == 0 || header.GetTeam() != team.GetId() {
		return errors.New("it names no team or no world")
	}
	if header.Position > math.MaxInt64 || header.Edition > maxCount || team.Revision > math.MaxInt64 {
		return errors.New("a counter is out of range")
	}
	if _, err := profile.Parse([]byte(team.GetProfile())); err != nil {
		return fmt.Errorf("its profile: %w", err)
	}
	for _, text := range []*string{&team.Name, &team.GameBuild, &header.Name} {
		*text = label.Safe(*text, maxText)
	}
	return errors.Join(checkPeople(c), checkLineage(header), checkFacts(c))
}

func checkPeople(c *pb.WorldCopy) error {
	if len(c.Team.Members) > MaxRoster || len(c.Ledgers) > MaxRoster {
		return errors.New("it has too many players")
	}
	seen := map[link.Key]bool{}
	for _, m := range c.Team.Members {
		key, ok := link.KeyFromBytes(m.Key)
		if !ok || seen[key] || m.Changes == 0 || m.Changes > maxCount {
			return errors.New("its roster is malformed")
		}
		seen[key], m.Name = true, label.Safe(m.Name, label.MaxBytes/2)
	}
	for _, l := range c.Ledgers {
		if _, ok := link.KeyFromBytes(l.Player); !ok || len(l.Ledger) > maxLedger {
			return errors.New("a ledger is malformed")
		}
	}
	return nil
}

func checkLineage(header *pb.WorldHeader) error {
	malformed := errors.New("its history is malformed")
	if len(header.Lineage) > maxLineage || len(header.Beside) > MaxWorlds || (len(header.Lineage) == 0) != (header.Position == 0) {
		return malformed
	}
	var from uint64
	for _, b := range header.Lineage {
		if b.Id == 0 || b.From < from || b.From >= header.Position || len(b.Host) > len(link.Key{}) {
			return malformed
		}
		from = b.From + 1
	}
	return nil
}

func checkFacts(c *pb.WorldCopy) error {
	tooMuch := errors.New("it holds more than a world can")
	// Counted first, so that no file builds a world far beyond the limits in memory.
	facts := 0
	for _, part := range c.Parts {
		part.VisitFlags = nil
		facts += len(part.Flags) + len(part.Items) + len(part.Kills) + len(part.Spawns) + len(part.Enemies) +
			len(part.Npcs) + len(part.Quests) + len(part.MapStates)
		for _, state := range part.MapStates {
			if len(state.Data) > world.MaxMapState {
				return tooMuch
			}
		}
	}
	if facts > maxFlags+maxKills+world.MaxItems+world.MaxMaps+1+world.MaxEnemies+world.MaxStories+world.MaxMapStates {
		return tooMuch
	}
	state := State(c)
	n := state.Counts()
	switch {
	case n.Flags > maxFlags, n.Kills > maxKills, n.Items > world.MaxItems, n.Maps > world.MaxMaps+1,
		n.Enemies > world.MaxEnemies, n.Stories > world.MaxStories, n.MapStates > world.MaxMapStates:
		return tooMuch
	case state.Digest() != c.World.Digest:
		return errors.New("its facts do not match their digest")
	}
	return nil
}
