package lobby

import (
	"bytes"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// The roster says who belongs to a team on every host; the seats say who sits in
// it on this one. A member without a seat has an invitation that stays open.

func (t *Team) membership(key []byte) *pb.Membership {
	for _, m := range t.Roster {
		if bytes.Equal(m.Key, key) {
			return m
		}
	}
	return nil
}

func belongs(m *pb.Membership) bool { return m.GetChanges()%2 == 1 }

// Has reports whether a player belongs to the team, seated or not.
func (t *Team) Has(player link.Key) bool { return belongs(t.membership(player[:])) }

// Deserted reports whether nobody belongs to the team.
func (t *Team) Deserted() bool { return !slices.ContainsFunc(t.Roster, belongs) }

// NameOf returns the name that the roster has for a member or a former one.
func (t *Team) NameOf(player link.Key) string { return t.membership(player[:]).GetName() }

// enrol records that a player has joined the team, or left it.
func (l *Lobby) enrol(team *Team, a *Account, member bool) {
	m := team.membership(a.Key[:])
	if belongs(m) == member {
		return
	}
	if m == nil {
		m = &pb.Membership{Key: a.Key[:]}
		team.list(m)
	}
	m.Changes, m.Name = m.Changes+1, a.Name()
	l.changed(team)
}

// list adds to the roster, which forgets its oldest former member when full.
func (t *Team) list(m *pb.Membership) {
	if len(t.Roster) >= worldfile.MaxRoster {
		i := slices.IndexFunc(t.Roster, func(m *pb.Membership) bool { return !belongs(m) })
		if i < 0 {
			return
		}
		t.Roster = slices.Delete(t.Roster, i, i+1)
	}
	t.Roster = append(t.Roster, m)
}

// park gives up a member's seat so that they can sit in another team of theirs.
func (l *Lobby) park(a *Account) {
	team := a.Team
	l.vacate(a)
	l.invite(team, a, a)
}

// Charter is what travels of a team, but for the picked world's family.
func (l *Lobby) Charter(team *Team) *pb.Charter {
	c := &pb.Charter{Id: team.Id, Name: team.Name, Profile: team.Profile, GameBuild: team.GameBuild, Revision: team.Revision}
	add := func(m *pb.Membership, seat uint32) {
		copied := &pb.Membership{Key: m.GetKey(), Changes: m.GetChanges(), Name: m.GetName(), Seat: seat}
		if a := l.ByBytes(m.GetKey()); a != nil {
			copied.Name = a.Name()
		}
		c.Members = append(c.Members, copied)
	}
	for _, seat := range team.Seats {
		if m := team.membership(seat.Key); m != nil {
			add(m, seat.Seat)
		}
	}
	for _, m := range team.Roster {
		if team.Seat(link.Key(m.Key)) == nil {
			add(m, m.Seat)
		}
	}
	return c
}
