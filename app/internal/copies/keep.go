package copies

import (
	"errors"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/shelf"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	// retryAfter spares a full disk, or a host that refuses, a stream of attempts.
	retryAfter = 3 * time.Second

	problemDisk       = "This PC cannot keep its copy of the team's world. Check that its disk has room. The host's world is safe."
	problemFormerHost = "This host is no longer in your team, so this PC keeps no copy of what is played here. Let a member host."
)

// stamp changes whenever a world's copy would.
type stamp struct {
	team, revision, world, position uint64
	edition                         uint32
}

func stampOf(team coop.Team, world coop.WorldInfo) stamp {
	return stamp{team.ID, team.Revision, world.ID, world.Position, world.Edition}
}

// keepLive shelves the picked world from the client's own replica, which costs the host nothing.
func (k *Keeper) keepLive(team coop.Team) {
	world := k.client.World()
	at := slices.IndexFunc(team.Worlds, func(w coop.WorldInfo) bool { return w.ID == team.World })
	if world == nil || at < 0 {
		return
	}
	now := stampOf(team, team.Worlds[at])
	if now.position = world.Position(); now == k.visit.live {
		return
	}
	began := time.Now()
	if file := k.client.Copy(); file != nil && k.put(team.ID, file) {
		k.visit.live = now
		k.liveDue = time.Now().Add(max(keepEvery, restFactor*time.Since(began)))
	}
}

// fetchNext asks for one world that has changed. Between hunts that includes the
// picked one, since the host's description of it is better than the replica's.
func (k *Keeper) fetchNext(team coop.Team) {
	if k.fetching || time.Now().Before(k.visit.fetchAt) {
		return
	}
	for _, world := range slices.Concat(team.Worlds, team.Deleted) {
		now, kept := stampOf(team, world), k.visit.kept
		if kept[world.ID] == now || team.Hunting && world.ID == team.World {
			continue
		}
		k.fetching = true
		k.ask(func() coop.Request { return k.client.FetchCopy(world.ID) }, func(done *coop.Done) {
			k.fetching = false
			if done.Err != nil {
				k.log.Debug("the host gave no copy", "error", done.Err)
				k.visit.fetchAt = time.Now().Add(retryAfter)
			} else if k.trusts(team.ID) && k.put(team.ID, done.Copy) {
				kept[world.ID] = now
			}
		})
		return
	}
}

// put shelves a copy, unless it is another team's than the host may speak for.
func (k *Keeper) put(team uint64, file []byte) bool {
	c, err := worldfile.Decode(file)
	if err != nil || c.Team.Id != team {
		k.log.Warn("the host's copy is not the team's world", "error", err)
		k.visit.retryAt = time.Now().Add(retryAfter)
		return false
	}
	k.mu.Lock()
	k.families[c.World.Id] = c.World.Family
	k.mu.Unlock()
	if err := shelf.Put(k.dir, file); err != nil {
		k.fail(err)
		return false
	}
	k.report("")
	return true
}

// Sides returns the worlds that the leader must choose among before the next hunt,
// if any. A fork of another world waits until that one is picked.
func (k *Keeper) Sides(team coop.Team) (ids []uint64) {
	k.mu.Lock()
	defer k.mu.Unlock()
	picked, forked := k.families[team.World], false
	for _, world := range team.Worlds {
		// Until its copy has come, a rival is taken for the picked world's.
		family := k.families[world.ID]
		known := family != 0 && picked != 0
		if world.ID == team.World || known && family == picked || !known && world.Rival {
			ids, forked = append(ids, world.ID), forked || world.Rival
		}
	}
	if !forked {
		return nil
	}
	return ids
}

func (k *Keeper) fail(err error) {
	k.visit.retryAt = time.Now().Add(retryAfter)
	if k.report(problemDisk) {
		k.log.Warn("cannot keep a copy of the world", "error", err)
	}
}

// Shelve puts the worlds of this player's teams from their own server on the
// shelf, so that what was done there reaches the next host that they join.
func Shelve(server *netserver.Server, dir string, self link.Key) error {
	var failures []error
	for _, world := range server.Worlds() {
		failures = append(failures, shelveOne(server, world.ID, dir, self))
	}
	return errors.Join(failures...)
}

func shelveOne(server *netserver.Server, world uint64, dir string, self link.Key) error {
	file, err := server.ExportWorld(world)
	if err != nil {
		return err
	}
	c, err := worldfile.Decode(file)
	if err != nil {
		return err
	}
	if member, _ := worldfile.Member(c.Team, self); !member {
		return nil
	}
	return shelf.Put(dir, file)
}
