package lobby

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

func (t *Team) invitation(key link.Key) *record.Invitation {
	for _, invitation := range t.Invitations {
		if bytes.Equal(invitation.Key, key[:]) {
			return invitation
		}
	}
	return nil
}

// Invite asks a player, online or not, into a's team. Any member may invite.
// Inviting again makes the invitation the player's newest.
func (l *Lobby) Invite(a *Account, m *pb.Invite) *pb.Refusal {
	team := a.Team
	if team == nil {
		return noTeam()
	}
	invitee := l.ByBytes(m.GetKey())
	if len(m.GetKey()) == 0 {
		var refusal *pb.Refusal
		if invitee, refusal = l.named(m.GetName()); refusal != nil {
			return refusal
		}
	}
	switch {
	case invitee == nil || invitee.Banned():
		return notNow("That player has not joined this host.")
	case invitee.Team == team:
		return notNow("%s is already in your team.", invitee.Name())
	case len(team.Seats) >= team.Rules.TeamSize:
		return full(team)
	case team.invitation(invitee.Key) != nil:
		l.withdraw(team, invitee)
	case len(team.Invitations) >= pb.Seats:
		return pb.Refuse(pb.Refusal_CODE_LIMIT, "Your team has too many open invitations. Withdraw one first.")
	case len(invitee.invitedTo) >= maxInvitations:
		return pb.Refuse(pb.Refusal_CODE_LIMIT, "%s has too many invitations to answer already.", invitee.Name())
	}
	l.invite(team, a, invitee)
	return nil
}

func (l *Lobby) invite(team *Team, from, invitee *Account) {
	l.serial++
	team.Invitations = append(team.Invitations, &record.Invitation{Key: invitee.Key[:], From: from.Key[:], Serial: l.serial})
	invitee.invitedTo = append(invitee.invitedTo, team)
	l.changed(team)
	l.changedInvitees.Mark(invitee)
}

// Answer accepts or declines an invitation. One that cannot be accepted now
// stays open. A member of two teams changes seats by it, and stays in both.
func (l *Lobby) Answer(a *Account, m *pb.InviteAnswer) *pb.Refusal {
	team := l.teams[m.GetTeam()]
	if open := l.Invitations(a).GetOpen(); m.GetTeam() == 0 && len(open) > 0 {
		team = l.teams[open[len(open)-1].GetTeam()]
	}
	switch {
	case team == nil || team.invitation(a.Key) == nil:
		return notNow("You have no such invitation. Ask the team to invite you.")
	case !m.GetAccept():
		l.dismiss(team, a)
		return nil
	case a.Team != nil && !team.Has(a.Key):
		return notNow("You are already in a team. Leave it first.")
	case len(team.Seats) >= team.Rules.TeamSize:
		return full(team)
	}
	if refusal := team.Admits(a); refusal != nil {
		return refusal
	}
	if a.Team != nil {
		l.park(a)
	}
	l.withdraw(team, a)
	l.seat(team, a)
	return nil
}

// Invitations lists a player's open invitations, oldest first.
func (l *Lobby) Invitations(a *Account) *pb.Invitations {
	list := &pb.Invitations{}
	for _, team := range a.invitedTo {
		invitation := team.invitation(a.Key)
		list.Open = append(list.Open, &pb.Invitation{
			Team:     team.Id,
			TeamName: team.Name,
			GameName: team.Rules.Name,
			From:     l.ByBytes(invitation.From).Player(),
			Serial:   invitation.Serial,
		})
	}
	slices.SortFunc(list.Open, func(a, b *pb.Invitation) int { return cmp.Compare(a.Serial, b.Serial) })
	return list
}

func (l *Lobby) withdraw(team *Team, invitee *Account) {
	withdrawn := team.invitation(invitee.Key)
	team.Invitations = slices.DeleteFunc(team.Invitations, func(i *record.Invitation) bool { return i == withdrawn })
	invitee.invitedTo = slices.DeleteFunc(invitee.invitedTo, func(t *Team) bool { return t == team })
	l.changed(team)
	l.changedInvitees.Mark(invitee)
}

func full(team *Team) *pb.Refusal {
	return pb.Refuse(pb.Refusal_CODE_LIMIT, "%s is full: %s has %d seats.", team.Name, team.Rules.Name, team.Rules.TeamSize)
}
