package coop

import (
	"bytes"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// maxBlowRuns bounds the memory of whose hits were shown. A hunt sees a few runs.
const maxBlowRuns = 1024

// replica is the client's copy of the team's world.
type replica struct {
	id    uint64
	state *world.State // nil until the first snapshot
	names map[Key]string
	// header is state's history, for a launcher.
	header *pb.WorldHeader

	// following is the SnapshotRequest whose Entries continue state, once synced.
	following uint32
	synced    bool
	// Poll applies what a delta brought, missed and then passing, before queue.
	missed  []*pb.Entry
	passing *world.State
	queue   []*pb.Entry

	// blows is the number of the last hit shown from each run.
	blows map[uint64]uint64
	// reported is this owner's word on enemies that the host has yet to answer.
	// Without it, a hit that crosses a heal would undo the heal on this screen.
	reported map[enemyID]*report
	// answered waits for the replica to be current, and then leaves reported.
	answered []*report
}

type enemyID struct{ onMap, enemy uint32 }

func newReplica() replica {
	return replica{names: map[Key]string{}, blows: map[uint64]uint64{}, reported: map[enemyID]*report{}}
}

func (r *replica) enemy(state *world.State, onMap, id uint32) Enemy {
	e, _ := state.Enemy(onMap, id)
	if mine := r.standing(enemyID{onMap, id}); mine != nil && state == r.state {
		e.Base, e.Known = mine.base, true
	}
	if dead, boss := state.Killed(onMap, id); dead {
		return Enemy{Known: true, Dead: true, Boss: boss}
	}
	return Enemy{HP: e.HP(), Known: e.Known, Boss: e.Boss}
}

func (r *replica) stopFollowing() {
	r.following, r.synced = 0, false
	r.missed, r.passing, r.queue = nil, nil, nil
}

func (c *Client) queueEntries(m *pb.Entries) {
	if r := &c.replica; m.GetFollowing() == r.following {
		r.queue = append(r.queue, m.GetEntries()...)
	}
}

// checkFollowing catches up if the host has stopped sending entries.
func (c *Client) checkFollowing(beat *pb.Heartbeat) {
	r := &c.replica
	if r.following == 0 || beat.GetStopped() == r.following || r.synced && beat.GetPosition() > r.state.Position {
		c.follow()
	}
}

// applyEntry applies one entry that has arrived, if the world is there for it.
func (c *Client) applyEntry() bool {
	r := &c.replica
	if len(r.missed) == 0 && r.passing != nil {
		r.missed, r.passing = r.state.Towards(r.passing), nil
	}
	source := &r.queue
	if len(r.missed) > 0 {
		source = &r.missed
	}
	if !r.synced {
		return false
	}
	if len(*source) == 0 {
		return c.retireReport()
	}
	e := (*source)[0]
	*source = (*source)[1:]
	if position := e.GetPosition(); position != 0 && position != r.state.Position+1 {
		c.follow()
	} else {
		c.enter(e)
	}
	return true
}

// enter applies an entry and tells the game.
func (c *Client) enter(e *pb.Entry) {
	r, by := &c.replica, int(e.GetBy())-1
	r.state.Apply(e)
	c.extendHeader(e)
	switch change := e.GetChange().(type) {
	case *pb.Entry_Flag:
		c.emit(&FlagChanged{ID: change.Flag.GetId(), On: change.Flag.GetOn(), By: by})
	case *pb.Entry_Item:
		c.emit(&ItemTaken{Item: change.Item.GetId(), Taker: keyFrom(change.Item.GetTaker()), By: by})
	case *pb.Entry_Enemy:
		onMap, id := change.Enemy.GetMap(), change.Enemy.GetEnemy()
		r.showDamage(enemyID{onMap, id})
		c.emit(&EnemyChanged{Map: onMap, ID: id, Enemy: r.enemy(r.state, onMap, id), Damage: r.fresh(e.GetBlow()), By: by})
	case *pb.Entry_Kill:
		c.emit(&EnemyKilled{Map: change.Kill.GetMap(), ID: change.Kill.GetEnemy(), Boss: change.Kill.GetBoss(), By: by})
	case *pb.Entry_Respawn:
		c.emit(&Respawned{Map: change.Respawn.GetMap(), By: by})
	case *pb.Entry_Npc:
		c.emit(&NPCChanged{ID: change.Npc.GetId(), State: change.Npc.GetState(), By: by})
	case *pb.Entry_Quest:
		c.emit(&QuestChanged{ID: change.Quest.GetId(), Step: change.Quest.GetStep(), By: by})
	case *pb.Entry_MapState:
		c.emit(&MapStateChanged{Map: change.MapState.GetMap(), Data: bytes.Clone(change.MapState.GetData()), By: by})
	}
}

// fresh returns a hit's damage unless it has been shown before.
func (r *replica) fresh(blow *pb.Blow) uint32 {
	if blow.GetNumber() <= r.blows[blow.GetRun()] {
		return 0
	}
	if len(r.blows) >= maxBlowRuns {
		clear(r.blows)
	}
	r.blows[blow.GetRun()] = blow.GetNumber()
	return blow.GetDamage()
}
