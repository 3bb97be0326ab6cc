package hub

import (
	"crypto/subtle"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/refuse"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// admission takes a link from its Hello into its player's room, and out again.
type admission struct {
	core
	door     *door
	rooms    *rooms
	silence  *silence
	presence *presence
	uploads  *uploads
	server   *serverRow
	addrs    []string // where this PC can be reached
}

// greet decides what becomes of a link that has said Hello.
func (a *admission) greet(p *peer, hello *pb.Hello) {
	why := checkBuild(a.config, hello)
	if why == nil {
		why = p.readHello(hello)
	}
	key := p.conn.PeerKey()
	account, isHost := a.lobby.Accounts.Get(key), key == a.config.Identity.Public
	brings := func(secret []byte) bool { return subtle.ConstantTimeCompare(hello.GetSecret(), secret) == 1 }
	switch {
	case why != nil:
		a.conns.dismiss(p, why)
	case account.Banned() || a.rooms.banned[key] && !isHost:
		a.conns.dismiss(p, banned())
	case isHost && !p.isGame() && a.config.LauncherSecret != nil && !brings(a.config.LauncherSecret):
		a.conns.dismiss(p, refused(pb.Refused_CAUSE_SAME_PLAYER, "join.same_player"))
	case a.config.Open || isHost || account.Welcome():
		a.admit(p, a.linkOwner(brings(a.server.InviteSecret)))
	case len(hello.GetSecret()) == 0, account.Removed() && hello.GetKeepName():
		// A link lets a removed player back in only when they use it anew, and not on a reconnect.
		a.door.knock(p)
	case brings(a.server.InviteSecret):
		a.admit(p, a.linkOwner(true))
	default:
		a.conns.dismiss(p, refused(pb.Refused_CAUSE_INVITE_LINK, "join.link_revoked"))
	}
}

// linkOwner is the player in whose team the invite link gives a seat, or nil.
func (a *admission) linkOwner(byLink bool) *lobby.Account {
	if byLink && a.config.SeatGuests {
		return a.lobby.Accounts.Get(a.config.Identity.Public)
	}
	return nil
}

// admit lets a link in and tells it everything that it needs. If it wants a seat, it
// gets one in the team of sponsor, who may be nil.
func (a *admission) admit(p *peer, sponsor *lobby.Account) {
	key, role := p.conn.PeerKey(), p.role
	account := a.lobby.Accounts.Register(key, p.name())
	if account == nil {
		a.conns.dismiss(p, refused(pb.Refused_CAUSE_FULL, "join.host_full"))
		return
	}
	if r := a.rooms.seated[key]; r != nil && r.move.away != nil {
		r.move.sendAway(p)
		return
	}
	restarted := !p.isGame() && account.NewLauncher(p.hello.GetRun())
	if !a.lobby.Accounts.Claim(account, role, p.hello.GetRun()) {
		a.conns.dismiss(p, replaced(role))
		return
	}
	if p.hello.GetName() != "" && !p.hello.GetKeepName() {
		a.lobby.Rename(account, p.hello.GetName())
	}
	a.lobby.SetStanding(account, record.Standing_STANDING_UNSPECIFIED)
	a.takeSlot(p, account)
	if team := account.Team; restarted && team != nil && !team.Hunting && account.Game == nil && team.Seat(key).Ready {
		a.lobby.Ready(account, &pb.Ready{}) // it was the last launcher's word
	}
	a.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Welcome{Welcome: &pb.Welcome{
		HostName: a.config.Name, HostBuild: a.config.Build, Name: account.Name(),
		Keeper: a.door.keeper(key), Dropped: a.conns.dropped[key].String(), TakesHeads: true,
	}}})
	delete(a.conns.dropped, key)
	a.tellAddrs(p)
	if a.gate.failure != nil {
		a.conns.send(p, a.gate.report())
	}
	if a.tracer != nil && p.isGame() {
		a.conns.send(p, tracing(true))
	}
	if a.door.keeper(key) {
		a.conns.send(p, a.door.knocks())
	}
	if r := a.rooms.seated[key]; r != nil {
		r.enter(p)
		r.reconcile()
	} else {
		a.conns.send(p, noTeam())
	}
	a.rooms.tellInvitations(account)
	a.presence.markWithTeam(account)
	a.presence.list(p)
	a.rooms.herald.catchUp(account)
	if a.rooms.seating.askOf(account) != 0 {
		a.rooms.seating.tell(account)
	}
	if p.hello.GetWantsSeat() {
		a.rooms.seating.welcome(sponsor, account)
		// A game shows no list of teams, so one that nobody has seated asks the host's.
		if owner := a.linkOwner(true); sponsor == nil && p.isGame() && account.Team == nil && owner != nil && owner.Team != nil {
			a.rooms.seating.ask(account, owner.Team.Id)
		}
	}
	a.admitKnocking(key, sponsor)
}

// takeSlot makes p the player's link in its role, in place of any older one.
func (a *admission) takeSlot(p *peer, account *lobby.Account) {
	pl := a.conns.players[account.Key]
	if pl == nil {
		pl = &player{}
		a.conns.players[account.Key] = pl
		a.lobby.SetPresence(account, lobby.Present)
		a.catalogue.PresenceChanged(account.Team)
		a.config.Log.Info("player joined", "name", account.Name(), "from", p.conn.Addr())
	}
	slot := pl.slot(p.role)
	if old := *slot; old != nil {
		if old.hello.GetRun() == p.hello.GetRun() {
			old.conn.Abort()
		} else {
			a.conns.dismiss(old, replaced(p.role))
		}
		a.unlink(old)
	}
	*slot = p
	p.conn.Trust()
	p.stage, p.since, p.account = admitted, a.now, account
	a.conns.strangers = remove(a.conns.strangers, p)
	a.conns.admitted = append(a.conns.admitted, p)
	if p.isGame() {
		a.lobby.SetGame(account, p.game)
	}
	a.silence.set(account, false)
	a.sweepWithin(listenEvery)
}

func replaced(role pb.Role) *pb.Refused {
	if role == pb.Role_ROLE_GAME {
		return refused(pb.Refused_CAUSE_REPLACED, "join.game_replaced")
	}
	return refused(pb.Refused_CAUSE_REPLACED, "join.launcher_replaced")
}

// answerKnock lets a waiting player in, or turns them away. sponsor is as for admit.
func (a *admission) answerKnock(key link.Key, admit bool, sponsor *lobby.Account) *pb.Refusal {
	switch {
	case len(a.door.waiting(key)) == 0:
		return refuse.NotNow("refusal.not_knocking")
	case admit:
		a.admitKnocking(key, sponsor)
	default:
		a.door.decline(key)
	}
	return nil
}

// admitKnocking lets in whatever links a player has waiting.
func (a *admission) admitKnocking(key link.Key, sponsor *lobby.Account) {
	for _, p := range a.door.waiting(key) {
		switch pl, role := a.conns.players[key], p.role; {
		case p.stage != knocking:
		case pl != nil && *pl.slot(role) != nil:
			a.conns.dismiss(p, replaced(role)) // a newer link has come in by the invite link
		default:
			a.admit(p, sponsor)
		}
	}
	a.door.tellKnocks()
}

// drop takes a link out of everything. lost says that there was no goodbye.
func (a *admission) drop(p *peer, lost bool) {
	if p.stage == gone {
		return
	}
	if p.account == nil {
		p.stage = gone
		a.conns.strangers = remove(a.conns.strangers, p)
		a.door.tellKnocks()
		return
	}
	r, wasHunting := p.room, p.playing()
	a.unlink(p)
	if wasHunting {
		r.hunt.Leave(p.seat, lost)
	}
	if p.isGame() {
		a.lobby.SetGame(p.account, nil)
	}
	if len(a.conns.linksOf(p.account.Key)) == 0 {
		delete(a.conns.players, p.account.Key)
		a.lobby.SetPresence(p.account, lobby.Offline)
		a.rooms.seating.set(p.account, 0)
		a.catalogue.PresenceChanged(p.account.Team)
		a.presence.markWithTeam(p.account)
		if r != nil && r.hunt != nil {
			r.hunt.Excuse(packet.Seat(p.seat))
		}
		a.config.Log.Info("player left", "name", p.account.Name())
	}
	if r != nil {
		r.tellTeam()
	}
}

// unlink forgets an admitted link and leaves its player and their place alone.
func (a *admission) unlink(p *peer) {
	p.stage, p.bulk.backlog = gone, nil
	a.conns.admitted = remove(a.conns.admitted, p)
	a.gate.forget(p)
	p.offers.drop(a.uploads)
	*a.conns.players[p.account.Key].slot(p.role) = nil
	if p.room != nil {
		p.room.exit(p)
	}
}

func banned() *pb.Refused {
	return refused(pb.Refused_CAUSE_BANNED, "join.banned")
}
