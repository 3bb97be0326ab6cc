package hub

import (
	"bytes"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// planner keeps a team's plan of succession: who may take over, and in which order.
type planner struct {
	room *room
	plan *pb.Succession // as last told
}

// stand takes a launcher's word on taking over. The team hears of it with the next heartbeat
// at the latest, so that no launcher can flood it.
func (p *peer) stand(m *pb.Standing) (inTurn bool) {
	if len(m.GetAddrs()) > succession.MaxAddrs || len(m.GetReach()) > succession.MaxSuccessors {
		return false
	}
	first := p.standing == nil || len(p.standing.GetAddrs()) == 0 && !p.sent.whole
	if p.standing = m; p.room != nil && (p.room.planner.breakLine(m.GetUnsure()) || first) {
		p.room.planner.review()
	}
	return true
}

// review brings the plan of succession, the trail and every link up to date.
func (pl *planner) review() {
	r := pl.room
	if r.frozen() {
		return
	}
	if plan := pl.makePlan(); !proto.Equal(plan, pl.plan) {
		pl.plan, r.trail.replanned = plan, true
		pl.remember()
	}
	r.trail.keep()
	r.tellEntries()
	for _, p := range r.peers {
		pl.tell(p)
	}
}

// makePlan returns nil for a team that has had no launcher stand by in this spell.
func (pl *planner) makePlan() *pb.Succession {
	r := pl.room
	if pl.plan == nil && r.team.Spell == nil && !slices.ContainsFunc(r.peers, func(p *peer) bool { return p.standing != nil }) {
		return nil
	}
	plan := &pb.Succession{Team: r.team.Id, Spell: r.spells.of(r.team.Id), Kept: r.config.Hosting == nil}
	var launchers []succession.Launcher
	for _, p := range r.peers {
		switch seat := uint64(packet.Seat(p.seat)); {
		case !p.isGame():
			plan.Electorate |= seat
			launchers = append(launchers, succession.Launcher{Key: p.account.Key, Seat: p.seat, From: p.conn.Addr().Addr(), Standing: p.standing})
		case p.getsTicks() && !p.hello.GetFollows():
			plan.Stranded |= seat
		}
	}
	slices.SortFunc(launchers, func(a, b succession.Launcher) int { return a.Seat - b.Seat })
	plan.Successors = succession.Order(launchers, r.config.Identity.Public)
	return plan
}

// remember stores the spell, and the desks at which the team may turn up if this host is lost.
func (pl *planner) remember() {
	r := pl.room
	team := r.lobby.Team(r.team.Id)
	if team == nil || len(pl.plan.GetSuccessors()) == 0 {
		return
	}
	var contacts []*pb.Successor
	for _, s := range slices.Concat(pl.plan.Successors, team.Contacts) {
		if len(contacts) < 2*succession.MaxSuccessors && !slices.ContainsFunc(contacts, func(c *pb.Successor) bool { return bytes.Equal(c.Key, s.Key) }) {
			contacts = append(contacts, &pb.Successor{Key: s.Key, Addrs: s.Addrs})
		}
	}
	slices.SortFunc(contacts, func(a, b *pb.Successor) int { return bytes.Compare(a.Key, b.Key) })
	same := team.Spell != nil && slices.EqualFunc(contacts, team.Contacts, func(a, b *pb.Successor) bool { return proto.Equal(a, b) })
	if !same || r.now.Sub(time.UnixMilli(team.Seen)).Abs() >= seenStep {
		r.lobby.Edit(team, func(row *record.Team) { row.Spell, row.Contacts, row.Seen = pl.plan.Spell, contacts, r.now.UnixMilli() })
	}
}

// tell gives a link that knows its team the plan, and a place in the trail, if it lacks either.
func (pl *planner) tell(p *peer) {
	if !p.hello.GetFollows() || pl.plan == nil || p.sent.profile == "" || p.conn.Queued(link.Control) > maxFollowBacklog/2 {
		return
	}
	if p.sent.plan != pl.plan {
		p.sent.plan = pl.plan
		pl.room.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Succession{Succession: pl.plan}})
	}
	pl.room.trail.tellCheckpoint(p)
}
