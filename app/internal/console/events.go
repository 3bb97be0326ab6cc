package console

import (
	"encoding/hex"
	"slices"

	"github.com/lamplight-coop/lamplight/app/internal/bridge/calls"
	"github.com/lamplight-coop/lamplight/app/internal/bridge/schema"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// handle prints an event, if it is one that scripts are told of.
func (c *console) handle(polled coop.Event) {
	name := c.client.NameOf
	switch e := polled.(type) {
	case *coop.Done:
		c.waiter.Handle(e)
	case *coop.Packet:
		c.out.print(event("packet", "from", name(e.From), "channel", e.Channel, "hex", hex.EncodeToString(e.Data)))
	}
	switch e := calls.Event(c.client, polled).(type) {
	case *schema.Connected:
		if !e.SameLink {
			c.members = nil
			c.out.print(event("connected").with("dropped", e.Dropped))
		}
	case *schema.Knocking:
		c.out.print(event("knocking", "code", e.Code))
	case *schema.Refused:
		c.refuse(e.Reason)
	case *schema.HostMoved:
		c.out.print(event("host_moved", "host", e.HostKey, "name", e.HostName, "cause", e.Cause))
	case *schema.SavingChanged:
		c.out.print(event("saving", "ok", e.Problem == "").with("reason", e.Problem))
	case *schema.Invited:
		c.out.print(event("invited", "from", e.Invitation.From.Name))
	case *schema.Said:
		c.out.print(event("said", "from", e.Line.From.Name, "text", e.Line.Text))
	case *schema.TeamChanged:
		c.teamChanged()
	case *schema.Started:
		c.out.print(event("started", "last_map", e.LastMap))
	case *schema.Ended:
		c.out.print(event("ended"))
	case *schema.OwnerChanged:
		if e.Seat != coop.NoSeat {
			c.out.print(event("owner", "map", e.Map, "member", name(e.Seat)).with("enemies", hex.EncodeToString(e.EnemyState)))
		}
	case *schema.Waiting:
		members := []string{}
		for _, seat := range e.Seats {
			members = append(members, name(seat))
		}
		c.out.print(event("waiting", "members", members))
	case *schema.Together:
		c.out.print(event("together"))
	case *schema.GameHostChanged:
		c.out.print(event("game_host", "member", name(e.Seat), "hex", hex.EncodeToString(e.JoinData)))
	case *schema.VitalsChanged:
		c.out.print(event("vitals", "member", name(e.Seat), "health", e.Vitals.HP, "max", e.Vitals.MaxHP, "down", e.Vitals.Downed))
	case *schema.Revived:
		c.out.print(event("revived", "member", name(e.Seat), "from", name(e.By)))
	case *schema.Wiped:
		c.out.print(event("wipe", "map", e.Map))
	case *schema.PortraitChanged:
		c.out.print(event("portrait", "member", name(e.Seat), "hex", hex.EncodeToString(e.Data)))
	case *schema.Committed:
		c.out.print(event("committed", "from", name(e.By), "changes", printChanges(e.Changes)))
	case *schema.Gap:
		c.out.print(event("gap", "from", name(e.From)))
	}
}

// tellCarrier says when the link has fallen back to TCP, or returned to UDP.
func (c *console) tellCarrier() {
	if overTCP := c.client.Status().OverTCP; overTCP != c.overTCP {
		c.overTCP = overTCP
		c.out.print(event("carrier", "over_tcp", overTCP))
	}
}

// tellAddress says when the link has followed its host to another address.
func (c *console) tellAddress() {
	before, status := c.hostAddr, c.client.Status()
	if c.hostAddr = status.HostAddr; before.IsValid() && c.hostAddr.IsValid() && c.hostAddr != before && status.HostKey == c.hostKey {
		c.out.print(event("host_address", "address", c.hostAddr.String()))
	}
	c.hostKey = status.HostKey
}

// with adds a field unless its text is empty.
func (o object) with(name, text string) object {
	if text == "" {
		return o
	}
	return append(o, name, text)
}

func (c *console) teamChanged() {
	c.greeted = true
	team, _ := c.client.Team()
	members := []string{}
	for _, member := range team.Members {
		members = append(members, member.Name)
	}
	if !slices.Equal(members, c.members) {
		c.members = members
		c.out.print(event("team", "members", members))
	}
	before := c.game
	if c.game = ""; team.Profile != nil {
		c.game = team.Profile.ID
	}
	if before != "" && c.game != "" && c.game != before {
		c.out.print(event("game", "id", c.game, "name", team.Profile.Name))
	}
	self, _ := team.Member(team.Self)
	if self.SitsOut != c.sitsOut {
		c.sitsOut = self.SitsOut
		c.out.print(event("seat", "sits_out", c.sitsOut))
	}
	if self.Mismatch != c.mismatch {
		if c.mismatch = self.Mismatch; c.mismatch != "" {
			c.out.print(event("mismatch", "reason", c.mismatch))
		}
	}
}

func (c *console) done(cmd *command, e *coop.Done) {
	if cmd.verb.steers {
		c.steering--
	}
	if e.Request == c.lastHit {
		c.lastHit = 0
	}
	if e.Commit != nil {
		c.committing--
	}
	c.answer(cmd, e.Err, e)
}

func (c *console) answer(cmd *command, err error, e *coop.Done) {
	if cmd.finish(err); cmd.verb.report != nil {
		cmd.done = append(cmd.done, cmd.verb.report(c, cmd, e)...)
	}
}

func reportWorld(_ *console, cmd *command, e *coop.Done) object {
	world, onMap := e.World, cmd.onMap
	if world == nil {
		return nil
	}
	items := map[uint64]string{}
	for _, item := range world.Items() {
		taker, _ := world.Taker(item)
		items[item] = taker.Name
	}
	hp, kills := map[uint32]uint32{}, []uint32{}
	for _, id := range world.Enemies(onMap) {
		enemy := world.Enemy(onMap, id)
		if enemy.Known {
			hp[id] = enemy.HP
		}
		if enemy.Dead {
			kills = append(kills, id)
		}
	}
	progress := world.Progress()
	return object{
		"flags", world.Flags(), "items", items, "hp", hp, "kills", kills, "npcs", progress.NPCs, "quests", progress.Quests,
		"map_state", hex.EncodeToString(world.MapState(onMap)), "digest", world.Digest(),
	}
}
