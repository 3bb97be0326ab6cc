package shelf

import (
	"bytes"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// merge gives a copy whatever is later in another's name, deletion, game and
// roster. These change with no entry, so the copy with more progress may lack them.
func merge(into, from *pb.WorldCopy) (changed bool) {
	if w, later := into.World, from.World; later.Edition > w.Edition {
		w.Edition, w.Name, w.Deleted, w.Beside, changed = later.Edition, later.Name, later.Deleted, later.Beside, true
	}
	team := into.Team
	if later := from.Team; later.Revision > team.Revision {
		team.Revision, team.Name, team.Picked = later.Revision, later.Name, later.Picked
		team.Profile, team.GameBuild, changed = later.Profile, later.GameBuild, true
	}
	for _, m := range from.Team.Members {
		switch i := slices.IndexFunc(team.Members, func(own *pb.Membership) bool { return bytes.Equal(own.Key, m.Key) }); {
		case i < 0 && len(team.Members) < worldfile.MaxRoster:
			team.Members, changed = append(team.Members, m), true
		case i >= 0 && m.Changes > team.Members[i].Changes:
			team.Members[i], changed = m, true
		}
	}
	return changed
}
