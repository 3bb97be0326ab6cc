package swarm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/app/internal/games/swarm/scene"
	"github.com/lamplight-coop/lamplight/sdk/coop"
	"github.com/lamplight-coop/lamplight/sdk/lockstep"
)

// nameOf names whoever flies a seat's ship.
func (p *Player) nameOf(seat int) string {
	switch holders := p.session.Status().Holders; {
	case p.config.Client == nil && seat == 0:
		return cmp.Or(p.config.Name, "You")
	case p.config.Client == nil:
		return fmt.Sprint("Bot ", seat)
	case seat < len(holders) && holders[seat] != coop.NoSeat:
		return p.config.Client.NameOf(holders[seat])
	}
	return ""
}

// link describes the session, and says what a player should know of it.
func (p *Player) link() (link scene.Link, notice string) {
	status, client := p.session.Status(), p.config.Client
	link = scene.Link{
		Online: client != nil, Phase: status.Phase.String(), Tick: status.Tick, Ahead: status.Ahead, Delay: status.Delay,
		Late: status.Late, Desyncs: status.Desyncs, WaitingFor: []string{}, Diverged: []string{},
	}
	if client == nil {
		return link, ""
	}
	line := client.Status()
	link.PingMs, link.OverTCP = int(line.Ping.Milliseconds()), line.OverTCP
	for seat := range eachSeat(status.WaitingFor) {
		if name := p.nameOf(seat); name != "" && !slices.Contains(link.WaitingFor, name) {
			link.WaitingFor = append(link.WaitingFor, name)
		}
	}
	for member := range eachSeat(status.LastDesync.Members) {
		link.Diverged = append(link.Diverged, client.NameOf(member))
	}

	const lately = 5 * tickRate
	switch {
	case status.Phase == lockstep.Refused:
		notice = status.Problem
	case line.State == coop.StateReconnecting:
		notice = "The host has stopped answering. Trying again…"
	case status.Phase == lockstep.Idle:
		notice = "Waiting for the hunt to begin…"
	case status.Phase == lockstep.Joining:
		notice = cmp.Or(status.Problem, "Joining the team…")
	case status.Phase == lockstep.CatchingUp:
		notice = "Catching up with the team…"
	case status.Phase == lockstep.Waiting && len(link.WaitingFor) > 0:
		notice = "Waiting for " + strings.Join(link.WaitingFor, ", ") + "…"
	case status.Phase == lockstep.Waiting:
		notice = "Waiting for the team…"
	case len(link.Diverged) > 0 && status.Tick < status.LastDesync.Tick+lately:
		notice = "Out of step, and being put right: " + strings.Join(link.Diverged, ", ") + "."
	}
	return link, notice
}
