package coop

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// WorldInfo describes one of a team's worlds, as it was between hunts.
type WorldInfo struct {
	ID   uint64
	Name string
	// Played is when it last changed. Fresh says that it never has, so it will
	// start from the progress of whoever begins its first hunt.
	Played time.Time
	Fresh  bool
	Totals Totals
	// Position counts its lasting changes, and Edition those to its name and standing.
	Position uint64
	Edition  uint32
	// Rival says that it was played on elsewhere while another of the team's worlds
	// went on from the same point. PickWorld of either settles that, and keeps both.
	Rival bool
}

func worldInfoFrom(m *pb.WorldSummary) WorldInfo {
	info := WorldInfo{
		ID: m.GetId(), Name: label.Safe(m.GetName(), maxName), Fresh: m.GetPlayed() == 0,
		Position: m.GetPosition(), Edition: m.GetEdition(), Rival: m.GetRival(),
		Totals: Totals{Flags: int(m.GetFlags()), Items: int(m.GetItems()), Kills: int(m.GetKills()), Bosses: int(m.GetBosses()), Slain: int(m.GetSlain())},
	}
	if !info.Fresh {
		info.Played = time.UnixMilli(m.GetPlayed())
	}
	return info
}

// NewWorld gives the team another world, and picks it. An empty name numbers it.
// Like PickWorld and UpgradeTeam, it is for the acting leader, between hunts.
func (c *Client) NewWorld(name string) Request {
	if name != "" {
		var err error
		if name, err = label.Clean(name); err != nil {
			return c.refuse(ErrInvalid, err)
		}
	}
	return c.askNow(&pb.ToHost{Body: &pb.ToHost_WorldCreate{WorldCreate: &pb.WorldCreate{Name: name}}})
}

// PickWorld chooses the world of the next hunt.
func (c *Client) PickWorld(id uint64) Request {
	return c.askNow(&pb.ToHost{Body: &pb.ToHost_WorldPick{WorldPick: &pb.WorldPick{World: id}}})
}

// UpgradeTeam moves the team to the profile and build of this player's game,
// which must be connected and no older. The team keeps its worlds.
func (c *Client) UpgradeTeam() Request {
	return c.askNow(&pb.ToHost{Body: &pb.ToHost_TeamUpgrade{TeamUpgrade: &pb.TeamUpgrade{}}})
}
