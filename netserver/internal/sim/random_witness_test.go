package sim

import (
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/simnet"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// witness is the first member's launcher, without the SDK, on a perfect and
// instant path. It hears what the host decides as the host decides it, and is
// back in the instant of a restart.
type witness struct {
	*simulation
	owners
	port *simnet.Port

	world     *world.State
	following uint32       // the id of the last SnapshotRequest
	arriving  *world.State // the snapshot, until it is whole
	queue     []*pb.Entry
	// everCounted has each enemy's hits, including those that a power cut undid.
	everCounted map[enemyID]uint32
}

func newWitness(s *simulation) *witness {
	w := &witness{simulation: s, world: world.New(), everCounted: map[enemyID]uint32{}}
	w.owners = owners{sim: s, current: map[uint32]*tenure{}, latest: map[post]*tenure{}}
	w.connect()
	s.until("the witness has the world", func() bool { return w.arriving == nil })
	return w
}

func (w *witness) connect() {
	w.port, w.following, w.arriving, w.queue = w.net.Listen(w.newAddr()), 0, world.New(), nil
	w.net.SetPath(w.port.Addr().Addr(), hostAddr.Addr(), simnet.Path{})
	w.net.SetPath(hostAddr.Addr(), w.port.Addr().Addr(), simnet.Path{})
	w.port.Attach(link.NewClient(link.ClientConfig{
		Identity: w.games[0].identity, Rand: w.net.NewRand(), Carrier: w.port, Handler: w,
		Addrs: []netip.AddrPort{hostAddr}, Verify: func(link.Key, netip.AddrPort) bool { return true },
	}))
}

// leave goes with the host's power.
func (w *witness) leave() {
	w.port.Close()
	w.forgetUnsaved()
}

func (w *witness) Opened(_ time.Time, c *link.Conn) {
	hello := &pb.Hello{Protocol: pb.Protocol, Build: hostBuild, Role: pb.Role_ROLE_LAUNCHER, Run: 1}
	w.must(c.Send(link.Control, nil, pb.Encode(&pb.ToHost{Body: &pb.ToHost_Hello{Hello: hello}})))
}

func (w *witness) Closed(_ time.Time, _ *link.Conn, reason link.CloseReason) {
	w.require(false, "the witness lost its perfect link: %v", reason)
}

func (w *witness) Received(_ time.Time, c *link.Conn, received link.Message) {
	var m pb.ToPlayer
	w.must(pb.Decode(received.Body, &m))
	switch body := m.GetBody().(type) {
	case *pb.ToPlayer_TeamState:
		if w.following == 0 {
			w.follow(c)
		}
	case *pb.ToPlayer_Heartbeat:
		if body.Heartbeat.GetStopped() == w.following {
			w.follow(c)
		}
	case *pb.ToPlayer_Hunt:
		w.restate(body.Hunt)
	case *pb.ToPlayer_EnemyOwner:
		w.announce(body.EnemyOwner)
	case *pb.ToPlayer_Snapshot:
		w.arriving.Merge(body.Snapshot.GetPart())
		if body.Snapshot.GetLast() {
			w.require(body.Snapshot.GetPosition() >= w.world.Position, "the host has lost entries that it had shown")
			w.arriving.Position = body.Snapshot.GetPosition()
			w.world, w.arriving = w.arriving, nil
			w.auditEnemies()
		}
	case *pb.ToPlayer_Entries:
		w.queue = append(w.queue, body.Entries.GetEntries()...)
	}
	for ; w.arriving == nil && len(w.queue) > 0; w.queue = w.queue[1:] {
		w.enter(w.queue[0])
	}
}

func (w *witness) follow(c *link.Conn) {
	w.following, w.arriving = w.following+1, world.New()
	request := &pb.SnapshotRequest{Id: w.following, Follow: true}
	w.must(c.Send(link.Control, nil, pb.Encode(&pb.ToHost{Body: &pb.ToHost_SnapshotRequest{SnapshotRequest: request}})))
}

func (w *witness) enter(e *pb.Entry) {
	w.say("host: %v", e)
	w.require(e.GetPosition() == 0 || e.GetPosition() == w.world.Position+1, "entry %d follows %d", e.GetPosition(), w.world.Position)
	id := enemyID{e.GetEnemy().GetMap(), e.GetEnemy().GetEnemy()}
	before, _ := w.world.Enemy(id.onMap, id.enemy)
	w.world.Apply(e)
	if e.GetEnemy() == nil {
		return
	}
	after, _ := w.world.Enemy(id.onMap, id.enemy)
	damage := e.GetBlow().GetDamage()
	hit := damage & hitBits
	w.require(uint32(before.Damage)&hit == 0, "hit %#x on %v counts twice", hit, id)
	w.require(after.Damage == before.Damage+uint64(damage), "a hit of %#x took %v from %+v to %+v", damage, id, before, after)
	if w.everCounted[id]&hit != 0 {
		w.count("hit decided again after a power cut")
	}
	w.everCounted[id] |= hit
	if after.Base != before.Base && after.Base != after.Damage { // they are equal after a kill
		w.require(after.Base&hitBits == 0, "a report lost or repeated a hit: %v is %+v", id, after)
		report := w.model.reports[after.Base>>hitsPerEnemy-1]
		report.applied = true
		w.checkReport(report, id.onMap)
	}
}

// auditEnemies compares the host's enemies with the answers given so far.
func (w *witness) auditEnemies() {
	m, now := w.model, w.model.tick()
	for onMap := uint32(1); onMap <= mapCount; onMap++ {
		spawn := w.world.Spawn(onMap)
		for number := uint32(1); number <= enemyCount; number++ {
			id := enemyID{onMap, number}
			enemy, _ := w.world.Enemy(onMap, number)
			for n, a := range m.hits[id] {
				counted, stands := enemy.Damage&(1<<n) != 0, a.spawn == spawn
				w.require(counted || !stands || !a.accepted(), "%s was accepted and is lost", a.what)
				w.require(!counted || stands && !a.refused(), "%s counts, though refused or before a respawn", a.what)
			}
			dead, _ := w.world.Killed(onMap, number)
			for _, a := range m.kills[id] {
				stands := a.spawn == spawn || number == bossID
				w.require(dead || !stands || !a.accepted(), "%s was accepted and is lost", a.what)
			}
			if dying := enemy.Known && enemy.HP() == 0; !dead && !dying {
				m.auditLast(levelOf(id, spawn), uint32(enemy.Base>>hitsPerEnemy), now)
			}
		}
	}
}
