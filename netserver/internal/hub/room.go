package hub

import (
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/lamplight-coop/lamplight/netserver/internal/hunt"
	"github.com/lamplight-coop/lamplight/netserver/internal/inputs"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/relay"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// services is what every room may use.
type services struct {
	core
	presence  *presence
	sequencer *sequencer
	streams   *streams
	uploads   *uploads
	herald    *herald
	seating   *seating
	// unsaved are the rooms whose hunt has a row to save or delete.
	unsaved kv.Dirty[*room]
	chats   kv.Dirty[*chat]
	// stepping are the rooms whose trail may have a step to send.
	stepping kv.Dirty[*room]
	// banned is those whom the last host of a team had banned. It lasts as long as this run.
	banned map[link.Key]bool
	// doubted are the links whose Hello waits for the mover.
	doubted []*peer
	// inherited is, by team, what a room is about to take over.
	inherited map[uint64]*inheritance
}

// room is a team as its members see it: the last state that reached the disk,
// their links, their hunt and their world. A link reaches no room but its own.
type room struct {
	*services
	team    *lobby.Team
	edition uint64 // orders the states of team
	peers   []*peer

	hunt  *hunt.Hunt // nil between hunts
	relay *relay.Relay
	match *inputs.Match // nil unless the hunt is in lockstep

	chat      *chat
	portraits map[int]portrait // by seat
	notes     notes

	log      *worldlog.Log
	clock    playClock
	nextBeat time.Time
	seeding  *seeding

	// These let the team go on at another host.
	planner planner
	trail   trail
	move    move
}

func (r *room) enter(p *peer) {
	p.room, p.seat = r, int(r.team.Seat(p.account.Key).GetSeat())
	r.keepTime()
	r.tellEntries()
	r.peers = append(r.peers, p)
	r.tellClock(p)
	r.sweepWithin(time.Second)
}

// exit takes a link out of the room, and leaves its member's place alone.
func (r *room) exit(p *peer) {
	r.detach(p)
	r.peers = remove(r.peers, p)
	p.room, p.feed.following, p.sent.profile, p.sent.charter, p.sent.notes = nil, 0, "", 0, 0
	p.sent.steps, p.sent.whole, p.sent.plan = false, false, nil
	r.dropNote(p)
}

// renumber moves a member's links to another seat. They leave the hunt, to be let in anew.
func (r *room) renumber(member link.Key, seat int) {
	for _, p := range r.conns.linksOf(member) {
		if p.room == r {
			r.dismissFromHunt(p)
			p.seat = seat
		}
	}
}

// launcherOf returns nil unless a member's launcher is in the room.
func (r *room) launcherOf(member link.Key) *peer {
	if pl := r.conns.players[member]; pl != nil && pl.launcher != nil && pl.launcher.room == r {
		return pl.launcher
	}
	return nil
}

// pickWorld turns a room to the world that its team now plays.
func (r *room) pickWorld() {
	if log := r.catalogue.Log(r.team.World); log != nil && log != r.log {
		r.tellEntries()
		r.log, r.trail.rebased = log, true
		for _, p := range r.peers {
			p.feed.following = 0
		}
		r.keepTime()
	}
}

// resnapshot has every follower ask again, after a change that no entry describes.
func (r *room) resnapshot() {
	for _, p := range r.peers {
		if p.feed.following != 0 {
			p.feed.following, p.feed.stopped = 0, p.feed.following
		}
	}
	r.trail.rebased = true
	r.beat()
}

// noTeam tells a link that its player is in no team.
func noTeam() *pb.ToPlayer {
	return &pb.ToPlayer{Body: &pb.ToPlayer_TeamState{TeamState: &pb.TeamState{}}}
}

// largeCharter is the size from which a charter is sent only when it has changed.
const largeCharter = 8 << 10

// tellTeam sends every link the team's state.
func (r *room) tellTeam() {
	if len(r.peers) == 0 {
		return
	}
	r.planner.review()
	team := r.team
	state := &pb.TeamState{
		Id: team.Id, Name: team.Name, GameBuild: team.GameBuild, Hunting: team.Hunting, World: team.World,
		Leader: team.Seats[0].Seat, ActingLeader: r.lobby.ActingLeader(team).Seat,
		Former: r.lobby.Seating.Former(team), HandedOver: team.HandedOver(), Capacity: uint32(team.Capacity()),
		Asking: r.seating.asking(team.Id), Provisional: team.Provisional,
	}
	for _, seat := range team.Seats {
		state.Members = append(state.Members, r.member(seat))
	}
	slices.SortFunc(state.Members, func(a, b *pb.Member) int { return int(a.Seat) - int(b.Seat) })
	for _, invitation := range team.Invitations {
		state.Invited = append(state.Invited, r.lobby.Accounts.OrBlank(invitation.Key).Player())
	}
	if r.hunt != nil && !r.lobby.Attended(team) {
		state.UnattendedMs = uint64(r.hunt.Unattended(r.now).Milliseconds())
	}
	r.catalogue.Describe(team, state)
	for _, world := range state.Worlds {
		world.Placeholder = world.Placeholder || team.Provisional // a team that may give way must not travel
	}
	forGames := r.stateForGames(state)
	charter := r.lobby.Charter(team.Playing())
	charter.Profile = ""
	encoded := pb.Encode(charter)
	hash := xxhash.Sum64(encoded)
	for _, p := range r.peers {
		if hiddenFrom(p, r.team) {
			p.sent.profile = ""
			r.conns.send(p, noTeam())
			continue
		}
		state := state
		if p.isGame() {
			state = forGames
		}
		state.Profile, state.WantsSeed, state.Charter = "", r.wantsSeed(p), nil
		if !p.isGame() {
			if len(encoded) < largeCharter || p.sent.charter != hash {
				state.Charter = charter
			}
			p.sent.charter = hash
		}
		entering := p.sent.profile == ""
		if p.sent.profile != team.Profile {
			state.Profile, p.sent.profile = team.Profile, team.Profile
		}
		r.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_TeamState{TeamState: state}})
		if r.planner.tell(p); entering {
			r.tellChat(p, r.chat.lines...)
			r.tellNotes(p)
		}
	}
}

// hiddenFrom reports whether a link is told that it has no team. Another game than a
// provisional team's can then create or join one as it would without a launcher.
func hiddenFrom(p *peer, team *lobby.Team) bool {
	return team != nil && team.Provisional && p.isGame() && p.game.Rules.ID != team.Rules.ID
}

func (r *room) member(seat *record.Seat) *pb.Member {
	account := r.lobby.Accounts.OrBlank(seat.Key)
	pl := r.conns.players[account.Key]
	return &pb.Member{
		Silent: account.Silent(), LauncherConnected: pl != nil && pl.launcher != nil, LeftBehind: r.team.LeftBehind(account),
		Seat: seat.Seat, Key: seat.Key, Name: account.Name(), Online: account.Online(),
		Ready: seat.Ready, Character: seat.Character, SitsOut: r.team.SitsOut(seat),
		GameConnected: account.Game != nil, Mismatch: r.team.Mismatch(account).String(),
	}
}
