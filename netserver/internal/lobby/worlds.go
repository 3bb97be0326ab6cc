package lobby

import (
	"slices"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

// maxWorlds is how many worlds one team may keep.
const maxWorlds = 32

// Worlds returns the ids of all the team's worlds.
func (t *Team) Worlds() []uint64 { return append(slices.Clone(t.OtherWorlds), t.World) }

// Keeps reports whether a world is the team's.
func (t *Team) Keeps(world uint64) bool {
	return world == t.World || slices.Contains(t.OtherWorlds, world)
}

// between returns a's team if a leads it and no hunt is running.
func (l *Lobby) between(a *Account) (*Team, *pb.Refusal) {
	team, refusal := l.led(a)
	if refusal == nil && team.Hunting {
		return nil, notNow("End the hunt first.")
	}
	return team, refusal
}

// AddWorld names a new world for a's team, and picks it.
func (l *Lobby) AddWorld(a *Account) *pb.Refusal {
	team, refusal := l.between(a)
	if refusal != nil {
		return refusal
	}
	if len(team.OtherWorlds)+1 >= maxWorlds {
		return pb.Refuse(pb.Refusal_CODE_LIMIT, "A team can keep %d worlds at most.", maxWorlds)
	}
	l.pick(team, l.newID())
	return nil
}

// PickWorld chooses the world for the next hunt.
func (l *Lobby) PickWorld(a *Account, world uint64) *pb.Refusal {
	team, refusal := l.between(a)
	if refusal != nil {
		return refusal
	}
	if !team.Keeps(world) {
		return notNow("Your team has no such world.")
	}
	l.pick(team, world)
	return nil
}

func (l *Lobby) pick(team *Team, world uint64) {
	team.OtherWorlds = slices.DeleteFunc(team.Worlds(), func(id uint64) bool { return id == world })
	team.World = world
	l.changed(team)
}

// Upgrade moves a's team to the profile and build of a's game. The worlds stay
// as they are, which is why it never goes back to an older game.
func (l *Lobby) Upgrade(a *Account) *pb.Refusal {
	team, refusal := l.between(a)
	if refusal != nil {
		return refusal
	}
	game := a.Game
	if game == nil {
		return notNow("Start the newer game first, so that the team can move to it.")
	}
	order := compareBuilds(game.Build, team.GameBuild)
	switch {
	case game.Rules.ID != team.Rules.ID:
		return notNow("%s is another game than the team's. Make a new team for it.", game.Rules.Name)
	case order < 0 || game.Rules.Version < team.Rules.Version:
		return notNow("Your game is older than the team's. Update it.")
	case game.Rules.TeamSize < len(team.Seats):
		return notNow("That version has only %d seats. Remove a member first.", game.Rules.TeamSize)
	}
	// Games index their players by seat, so every seat must exist in the new version.
	for _, seat := range team.Seats {
		if int(seat.Seat) >= game.Rules.TeamSize {
			seat.Seat = team.freeSeat()
		}
	}
	team.Rules, team.Profile, team.GameBuild = game.Rules, game.Rules.Text(), game.Build
	l.changed(team)
	return nil
}
