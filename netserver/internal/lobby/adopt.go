package lobby

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
)

// Found makes a team from a copy's charter, with nobody in it until Adopt.
func (l *Lobby) Found(c *pb.Charter, world uint64) (*Team, *pb.Refusal) {
	if len(l.teams) >= maxTeams {
		return nil, noRoomForTeam()
	}
	rules, refusal := chosenProfile(c.GetProfile(), nil)
	if refusal != nil {
		return nil, refusal
	}
	team := &Team{Rules: rules, Team: &record.Team{
		Id: c.Id, Name: c.Name, Profile: rules.Text(), GameBuild: c.GameBuild, Revision: c.Revision, World: world,
	}}
	l.teams[team.Id] = team
	l.changed(team)
	return team, nil
}

// Adopt takes from a charter whatever is later than the team's own.
//
// from is the member who offered it, or nil if the host vouches for it. A member's
// word lets nobody in at this host, and seats no other player whom it knows.
func (l *Lobby) Adopt(team *Team, c *pb.Charter, from *Account) {
	for _, theirs := range c.GetMembers() {
		switch ours := team.membership(theirs.Key); {
		case ours == nil:
			team.list(proto.CloneOf(theirs))
		case theirs.Changes > ours.Changes:
			ours.Changes, ours.Name, ours.Seat = theirs.Changes, theirs.Name, theirs.Seat
		default:
			continue
		}
		l.changed(team)
		if a := l.ByBytes(theirs.Key); a != nil && !belongs(theirs) {
			l.dismiss(team, a)
		}
	}
	l.adoptGame(team, c)
	for _, m := range team.Roster {
		if belongs(m) {
			l.place(team, m, from)
		}
	}
}

func (l *Lobby) adoptGame(team *Team, c *pb.Charter) {
	if team.Hunting || c.Revision < team.Revision || c.Revision == team.Revision && (team.GameBuild != "" || c.GameBuild == "") {
		return
	}
	rules, err := profile.Parse([]byte(c.Profile))
	if err == nil && rules.ID == team.Rules.ID && rules.TeamSize >= len(team.Seats) {
		l.setGame(team, rules, c.GameBuild)
		team.Revision = c.Revision
	}
}

// place gives a member a seat, or else an invitation.
func (l *Lobby) place(team *Team, m *pb.Membership, from *Account) {
	a := l.ByBytes(m.Key)
	known := a != nil
	if !known {
		if a = l.Register(link.Key(m.Key), cmp.Or(m.Name, "Player")); a == nil {
			return
		}
		if from != nil {
			l.SetStanding(a, record.Standing_STANDING_REMOVED)
		}
	}
	invited := team.invitation(a.Key) != nil
	switch {
	case a.Team == team || a.Banned():
	case a.Team == nil && len(team.Seats) < team.Rules.TeamSize && (from == nil || from == a || !known):
		if invited {
			l.withdraw(team, a)
		}
		l.seat(team, a)
		if int(m.Seat) < team.Rules.TeamSize && !slices.ContainsFunc(team.Seats, func(s *record.Seat) bool { return s.Seat == m.Seat }) {
			team.Seat(a.Key).Seat = m.Seat
		}
	case !invited && len(a.invitedTo) < maxInvitations && len(team.Invitations) < pb.Seats:
		l.invite(team, cmp.Or(from, a), a)
	}
}

// Reopen gives a team that everyone has left back to its last member, and to the host.
func (l *Lobby) Reopen(team *Team, host link.Key, hostName string) {
	for _, a := range []*Account{l.ByBytes(team.LastMember), l.Register(host, cmp.Or(team.NameOf(host), hostName))} {
		if a != nil {
			l.enrol(team, a, true)
		}
	}
	l.Adopt(team, &pb.Charter{}, nil)
}
