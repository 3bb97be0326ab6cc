package hub

import (
	"cmp"
	"time"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// A host that has lost most of its guests cannot tell whether they have chosen another.
// These rules keep it from showing a guest anything that such a choice would overrule.

const (
	// doubtFor is how long a newcomer waits while the host looks for the team.
	doubtFor = 3 * time.Second
	// leftLately is how long a successor whose link has ended may still be on the way to another host.
	leftLately = 10 * time.Second
)

// doubts reports whether a link's Hello must wait. The mover has it tried again. Those
// who return to a host that has just started have asked the desks themselves.
func (rs *rooms) doubts(p *peer, hello *pb.Hello) bool {
	key := p.conn.PeerKey()
	r := rs.seated[key]
	if r == nil || rs.config.Hosting == nil || key == rs.config.Identity.Public || r.frozen() || rs.now.Sub(p.since) >= doubtFor ||
		hello.GetKeepName() && rs.now.Sub(r.move.opened) < leftLately || !r.move.mayBeReplaced(key, silentAfter) {
		return false
	}
	rs.doubted = append(rs.doubted, p)
	return true
}

// mayBeReplaced reports whether enough successors to be a majority, one aside, have been missing for some time.
func (m *move) mayBeReplaced(aside link.Key, silence time.Duration) bool {
	r := m.room
	team := r.lobby.Team(r.team.Id)
	if team == nil {
		return false
	}
	missing := 0
	for _, contact := range team.Contacts {
		key, _ := link.KeyFromBytes(contact.Key)
		switch p := r.launcherOf(key); {
		case key == aside:
		case p != nil && r.now.Sub(succession.Contact(p.conn)) >= silence, p == nil && r.now.Sub(cmp.Or(m.heard[key], m.opened)) < leftLately:
			missing++
		}
	}
	return missing >= 2 // they may not know of those who have come since
}

// breakLine begins a new line, if the team's is one in which a member may have voted
// another host in. That host then wins over nobody: the two sides are a fork.
func (pl *planner) breakLine(unsure uint64) bool {
	r := pl.room
	team, spell := r.lobby.Team(r.team.Id), r.spells.of(r.team.Id)
	if team == nil || r.frozen() || unsure != spell.GetLine() || r.config.Hosting == nil {
		return false
	}
	r.lobby.Edit(team, func(row *record.Team) {
		row.Spell = succession.Next(spell, pb.Spell_ORIGIN_BUTTON, r.config.Identity.Public, r.config.Name, r.config.newID())
	})
	if r.log.Meta().GetPosition() > 0 && r.seeding == nil {
		r.sequencer.order(r.log, r.log.Resume(r.now, r.team.Rules, r.team.Hunt, true))
	}
	pl.review()
	r.tellEntries()
	r.trail.restart(nil) // its steps are of the spell that has ended
	return true
}
