package hub

import (
	"bytes"
	"slices"

	"github.com/lamplight-coop/lamplight/netserver/internal/hunt"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// rooms keeps a room for each team that has a seat taken, in step with the lobby.
type rooms struct {
	*services
	list    []*room
	unswept int // how many at the start of list the present sweep has yet to reach
	byTeam  map[uint64]*room
	seated  map[link.Key]*room
	edition uint64 // counts the team states published
}

// teamTask brings a room up to a state of its team.
type teamTask struct {
	team    *lobby.Team
	edition uint64
}

// playerTask sends a message on each of a player's links.
type playerTask struct {
	player  link.Key
	message []byte
}

// publish passes the lobby's changes on to the rooms, once they are on disk.
func (rs *rooms) publish() {
	rs.followReplacements()
	changes := rs.lobby.Changes()
	for _, team := range changes.Teams {
		rs.catalogue.Settle(rs.now, team)
		rs.edition++
		show := teamTask{team.Clone(), rs.edition}
		if r := rs.byTeam[team.Id]; r != nil && sameCast(r.team, team) {
			rs.gate.afterSaveOrFailure(show)
		} else {
			rs.gate.afterSave(show)
		}
	}
	for _, invitee := range changes.Invitees {
		rs.tellInvitations(invitee)
	}
}

// sameCast reports whether the same members play the same world. Only then may a
// team go on while the disk fails: their retries will be good after any crash.
func sameCast(a, b *lobby.Team) bool {
	return a.World == b.World && a.Profile == b.Profile && slices.EqualFunc(a.Seats, b.Seats, func(a, b *record.Seat) bool {
		return a.Seat == b.Seat && bytes.Equal(a.Key, b.Key)
	})
}

// followReplacements turns the rooms to the worlds that have replaced theirs.
func (rs *rooms) followReplacements() {
	for _, replaced := range rs.catalogue.Replacements() {
		if replaced.Lost != nil && rs.config.Replacing != nil {
			rs.config.Replacing(replaced.Lost)
		}
		if r := rs.byTeam[replaced.New.Meta().Team]; r != nil && r.log == replaced.Old {
			r.tellEntries()
			r.log = replaced.New
			r.resnapshot()
		}
	}
}

// tellInvitations sends a player their invitations as they are now, once that
// is on disk.
func (rs *rooms) tellInvitations(a *lobby.Account) {
	message := pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Invitations{Invitations: rs.lobby.Invitations(a)}})
	rs.gate.afterSaveOrFailure(playerTask{a.Key, message})
}

func (rs *rooms) open(team *lobby.Team) *room {
	r := &room{services: rs.services, team: team, log: rs.catalogue.Log(team.World), chat: &chat{team: team.Id}}
	r.planner, r.trail, r.move = planner{room: r}, trail{room: r, step: firstStep(rs.now)}, move{room: r, opened: rs.now}
	rs.list = append(rs.list, r)
	rs.byTeam[team.Id] = r
	for _, seat := range team.Seats {
		rs.seated[link.Key(seat.Key)] = r
	}
	return r
}

// show brings a room, and the links of its members, up to a team's new state.
func (rs *rooms) show(team *lobby.Team, edition uint64) {
	r := rs.byTeam[team.Id]
	if r == nil {
		if rs.catalogue.Log(team.World) == nil {
			return // made and abandoned within one batch
		}
		r = rs.open(team)
	}
	if edition < r.edition {
		return // overtaken while the disk was failing
	}
	before := r.team
	r.team, r.edition = team, edition
	r.trail.stale = true
	rs.version++ // hunts begin and end here, some time after the lobby has changed
	for _, seat := range before.Seats {
		if key := link.Key(seat.Key); team.Seat(key).GetSeat() != seat.Seat || team.Seat(key) == nil {
			if now := team.Seat(key); now != nil {
				r.renumber(key, int(now.Seat))
			} else {
				rs.unseat(r, key)
			}
			r.forgetPortrait(int(seat.Seat))
			if r.hunt != nil {
				r.hunt.Excuse(packet.Seat(int(seat.Seat)))
			}
		}
	}
	if before.Rules.ID != team.Rules.ID {
		for _, p := range r.peers {
			r.dropNote(p)
		}
	}
	if r.hunt != nil && (!team.Hunting || team.Hunt != r.hunt.ID) {
		r.tellEntries()
		r.endHunt()
	}
	r.pickWorld()
	if r.hunt == nil && team.Hunting && !r.resumeInherited() {
		r.beginHunt(hunt.New(rs.now, team.Hunt, r.awaited(), r))
	}
	r.forgetFormerMembers()
	for _, seat := range team.Seats {
		rs.seat(r, link.Key(seat.Key))
	}
	r.reconcile()
	if len(team.Seats) == 0 {
		rs.list = remove(rs.list, r)
		delete(rs.byTeam, team.Id)
		if r.chat.trim(0) {
			rs.chats.Mark(r.chat)
		}
	}
}

func (rs *rooms) seat(r *room, key link.Key) {
	if before := rs.seated[key]; before != nil && before != r {
		rs.unseat(before, key)
	}
	rs.seated[key] = r
	for _, p := range rs.conns.linksOf(key) {
		if p.room != r {
			r.enter(p)
		}
	}
	rs.presence.mark(rs.lobby.Accounts.OrBlank(key[:]))
}

func (rs *rooms) unseat(r *room, key link.Key) {
	if rs.seated[key] != r {
		return // they have changed seats, and the other room was shown first
	}
	delete(rs.seated, key)
	for _, p := range rs.conns.linksOf(key) {
		r.exit(p)
		clear(p.sent.portraits[:])
		rs.conns.send(p, noTeam())
		rs.presence.list(p)
	}
	rs.presence.mark(rs.lobby.Accounts.OrBlank(key[:]))
}

func (rs *rooms) othersHunt(p *peer) bool {
	for _, r := range rs.list {
		if r != p.room && r.hunt != nil && r.hunt.Present() != 0 {
			return true
		}
	}
	return false
}

// save adds the rows of the hunts and the chats that have changed.
func (rs *rooms) save(batch *kv.Batch) {
	for _, c := range rs.chats.Take() {
		c.save(batch)
	}
	for _, r := range rs.unsaved.Take() {
		if r.hunt == nil {
			batch.Delete(record.HuntKey(r.team.Id))
		} else if row := r.hunt.Unsaved(); row != nil {
			batch.Put(record.HuntKey(r.team.Id), pb.Encode(row))
		}
	}
}
