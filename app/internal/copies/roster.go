package copies

import (
	"bytes"
	"os"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/shelf"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

type membership struct {
	team   uint64
	player link.Key
}

// rosters counts each player's joinings and leavings, by the copy that knows of most.
type rosters map[membership]uint32

func rostersOf(copies []shelf.Copy) rosters {
	r := rosters{}
	for _, c := range copies {
		for _, m := range c.Team.GetMembers() {
			if key, ok := link.KeyFromBytes(m.GetKey()); ok {
				at := membership{c.Team.GetId(), key}
				r[at] = max(r[at], m.GetChanges())
			}
		}
	}
	return r
}

func (r rosters) member(team uint64, player link.Key) bool {
	return r[membership{team, player}]%2 == 1
}

func (r rosters) former(team uint64, player link.Key) bool {
	return r[membership{team, player}] > 0 && !r.member(team, player)
}

// mayOffer keeps a team's world from strangers. A host outside the team, such as
// a server with no window, shows that it has the team by seating us in it.
func (r rosters) mayOffer(team uint64, self, host link.Key, seatedIn uint64) bool {
	return r.member(team, self) && (r.member(team, host) || team == seatedIn && !r.former(team, host))
}

// trusts is false for a removed member's host, whose copies could say that they never were.
func (k *Keeper) trusts(team uint64) bool {
	return k.visit.host == k.self || !k.visit.rosters.former(team, k.visit.host)
}

// giveUpSeat notes on the shelf that this player left or was removed. The host
// sends them nothing more, and their next Host would otherwise bring the team back.
func (k *Keeper) giveUpSeat(team uint64) {
	if !k.trusts(team) {
		return
	}
	copies, err := shelf.List(k.dir)
	for _, c := range copies {
		if member, _ := worldfile.Member(c.Team, k.self); member && c.Team.GetId() == team && err == nil {
			err = k.markFormer(c.Path)
		}
	}
	if err != nil {
		k.log.Warn("cannot note having left the team", "error", err)
	}
}

func (k *Keeper) markFormer(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	c, err := worldfile.Decode(file)
	if err != nil {
		return err
	}
	for _, m := range c.Team.Members {
		if bytes.Equal(m.Key, k.self[:]) {
			m.Changes += m.Changes % 2
		}
	}
	return shelf.Put(k.dir, worldfile.Encode(c))
}
