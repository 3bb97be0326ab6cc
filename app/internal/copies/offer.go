package copies

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/proto/shelf"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// offerAgainAfter lets the copies that kept a host busy arrive first.
const offerAgainAfter = 15 * time.Second

// standing is what can turn a refused offer into an accepted one.
type standing struct {
	team    uint64
	hunting bool
}

// latestFirst puts the team that was last played first, as a host seats a player in one only.
func latestFirst(copies []shelf.Copy) []shelf.Copy {
	slices.SortStableFunc(copies, func(a, b shelf.Copy) int { return cmp.Compare(b.World.GetPlayed(), a.World.GetPlayed()) })
	return copies
}

// offer sends, once on each connection, every copy that this host may see. They
// go together, so that the host holds Begin back until it has the last.
func (k *Keeper) offer(team coop.Team) {
	v := &k.visit
	if now := (standing{team.ID, team.Hunting}); now != v.standing || !v.offerAt.IsZero() && time.Now().After(v.offerAt) {
		v.standing, v.unsent, v.refused, v.offerAt = now, append(v.unsent, v.refused...), nil, time.Time{}
	}
	v.unsent = slices.DeleteFunc(v.unsent, func(c shelf.Copy) bool {
		if !v.rosters.mayOffer(c.Team.GetId(), k.self, v.host, team.ID) {
			return false
		}
		k.send(c)
		return true
	})
}

func (k *Keeper) send(c shelf.Copy) {
	file, err := os.ReadFile(c.Path)
	if err != nil {
		k.log.Warn("cannot offer a copy", "error", err)
		return
	}
	sentOn := k.visit.link
	k.ask(func() coop.Request { return k.client.OfferCopy(file) }, func(done *coop.Done) {
		if done.Err != nil && sentOn == k.visit.link {
			k.log.Info("the host did not take a copy", "world", c.World.GetName(), "reason", done.Err)
			k.visit.refused = append(k.visit.refused, c)
			if errors.Is(done.Err, coop.ErrLimit) {
				k.visit.offerAt = time.Now().Add(offerAgainAfter)
			}
		}
	})
}
