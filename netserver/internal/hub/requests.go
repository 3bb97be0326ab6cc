package hub

import (
	"github.com/lamplight-coop/lamplight/internal/records"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/refuse"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

var tooManyRequests = words.New("dropped.too_many_requests")

// request decides a request once, however often it is asked, and answers when
// the decision is on disk.
func (rt *router) request(p *peer, m *pb.ToHost) (inTurn bool) {
	if m.GetNumber() <= p.requests.asked {
		return false
	}
	p.requests.asked = m.GetNumber()
	if p.requests.unanswered++; p.requests.unanswered > pb.Window {
		rt.conns.overload(p, tooManyRequests)
		return true
	}
	request := p.requestOf(m)
	var refusal *pb.Refusal
	if proposal := m.GetPropose(); proposal != nil {
		refusal = rt.propose(p, request, proposal)
		rt.rooms.decided(p, request, refusal, rt.resultOf(p, request, proposal))
	} else if earlier, decided := p.account.Outcome(request); decided {
		refusal = earlier
	} else {
		rt.admission.silence.set(p.account, false)
		announce := rt.rooms.herald.foresee(p.account, m)
		if refusal = rt.decide(p, request, m); refusal == nil {
			announce()
		}
		rt.rooms.seating.prune()
		rt.lobby.Accounts.Record(p.account, request, refusal)
		rt.rooms.decided(p, request, refusal, nil)
		rt.rooms.publish()
	}
	rt.gate.afterSave(answerTask{p, outcome{request.Number, refusal, rt.resultOf(p, request, m.GetPropose())}})
	return true
}

// decide carries out a lobby request.
func (rt *router) decide(p *peer, request ledger.Request, m *pb.ToHost) *pb.Refusal {
	a := p.account
	if hiddenFrom(p, a.Team) && m.GetTeamCreate() == nil && m.GetInviteAnswer() == nil && m.GetRename() == nil && m.GetKnockAnswer() == nil {
		return refuse.NotNow("refusal.no_team")
	}
	switch body := m.GetBody().(type) {
	case *pb.ToHost_TeamCreate:
		return rt.createTeam(p, body.TeamCreate)
	case *pb.ToHost_Invite:
		return rt.lobby.Invite(a, body.Invite)
	case *pb.ToHost_InviteAnswer:
		return rt.lobby.Answer(a, body.InviteAnswer)
	case *pb.ToHost_TeamLeave:
		return rt.lobby.Leave(a)
	case *pb.ToHost_TeamRemove:
		return rt.lobby.Remove(a, body.TeamRemove.GetKey())
	case *pb.ToHost_Ready:
		return rt.ready(p, body.Ready)
	case *pb.ToHost_Start:
		return rt.start(a, body.Start.GetSettings())
	case *pb.ToHost_End:
		return rt.lobby.End(a)
	case *pb.ToHost_Rename:
		rt.rooms.presence.mark(a)
		return rt.lobby.Rename(a, body.Rename.GetName())
	case *pb.ToHost_KnockAnswer:
		if !rt.admission.door.keeper(a.Key) {
			return refuse.NotNow("refusal.not_keeper")
		}
		key, _ := link.KeyFromBytes(body.KnockAnswer.GetKey())
		if !body.KnockAnswer.GetSeat() {
			a = nil
		}
		return rt.admission.answerKnock(key, body.KnockAnswer.GetAdmit(), a)
	case *pb.ToHost_SeatAsk:
		return rt.rooms.seating.ask(a, body.SeatAsk.GetTeam())
	case *pb.ToHost_SeatAnswer:
		return rt.rooms.seating.answer(a, body.SeatAnswer)
	case *pb.ToHost_Say:
		if p.room == nil {
			return refuse.NotNow("refusal.no_team_to_chat")
		}
		return p.room.say(p, request, body.Say.GetText())
	case *pb.ToHost_WorldCreate:
		return rt.catalogue.Create(rt.now, a, body.WorldCreate.GetName())
	case *pb.ToHost_WorldPick:
		return rt.catalogue.Choose(a, body.WorldPick.GetWorld())
	case *pb.ToHost_TeamUpgrade:
		return rt.lobby.Upgrade(a)
	case *pb.ToHost_GameChange:
		return rt.changeGame(p, body.GameChange)
	case *pb.ToHost_SeatHandOver:
		return rt.lobby.Seating.HandOver(a, body.SeatHandOver)
	case *pb.ToHost_GoOn:
		if !p.inHunt() {
			return notHunting()
		}
		return p.room.hunt.GoOn()
	case *pb.ToHost_Revive:
		if !p.playing() {
			return notHunting()
		}
		return p.room.hunt.Revive(p.seat, body.Revive)
	default:
		return refuse.Invalid("refusal.unknown_request")
	}
}

func (rt *router) createTeam(p *peer, m *pb.TeamCreate) *pb.Refusal {
	if m.GetProfile() == "" {
		if !p.isGame() {
			return refuse.Invalid("refusal.no_game")
		}
		return rt.lobby.Create(p.account, m.GetName(), p.game.Rules)
	}
	rules, err := p.parse(m.GetProfile())
	if err != nil {
		return refuse.Invalid("refusal.bad_profile", "cause", err)
	}
	if m.GetProvisional() && p.account.Team != nil {
		return refuse.NotNow("refusal.already_in_team")
	}
	refusal := rt.lobby.Create(p.account, m.GetName(), rules)
	if refusal == nil {
		p.account.Team.Provisional = m.GetProvisional()
	}
	return refusal
}

func (rt *router) changeGame(p *peer, m *pb.GameChange) *pb.Refusal {
	if m.GetProfile() == "" {
		return rt.catalogue.ChangeGame(rt.now, p.account, m.GetId(), nil)
	}
	rules, err := p.parse(m.GetProfile())
	if err != nil {
		return refuse.Invalid("refusal.bad_profile", "cause", err)
	}
	return rt.catalogue.ChangeGame(rt.now, p.account, rules.ID, rules)
}

// ready refuses a game that its team has changed from, though not its player's launcher.
func (rt *router) ready(p *peer, m *pb.Ready) *pb.Refusal {
	if a := p.account; p.isGame() && m.GetReady() && a.Team != nil && a.Team.LeftBehind(a) {
		return a.Team.Admits(a)
	}
	return rt.lobby.Ready(p.account, m)
}

// start begins a hunt, once no copy of its world can still be on the way.
func (rt *router) start(a *lobby.Account, settings []byte) *pb.Refusal {
	team, refusal := rt.lobby.Between(a)
	if refusal != nil {
		return rt.lobby.Start(a, settings)
	}
	for _, seat := range team.Seats {
		for _, p := range rt.conns.linksOf(link.Key(seat.Key)) {
			if p.offers.underWay(rt.now) {
				return refuse.NotNow("refusal.copy_arriving", "player", p.account.Name())
			}
		}
	}
	return rt.catalogue.Start(rt.now, a, settings)
}

// propose decides a change to a world, or finds how it was decided before.
func (rt *router) propose(p *peer, request ledger.Request, m *pb.Propose) *pb.Refusal {
	account, log := p.account, rt.catalogue.Log(m.GetWorld())
	if refusal, _ := account.Outcome(request); refusal != nil {
		return refusal
	}
	if log != nil {
		if refusal, decided := log.Outcome(account.Key, request); decided {
			return refusal
		}
	}
	game, refusal := mayPropose(p, m)
	if refusal != nil {
		rt.lobby.Accounts.Record(account, request, refusal)
		return refusal
	}
	by := worldlog.Proposer{Player: account.Key, Seat: int(account.Team.Seat(account.Key).Seat), Request: request, Rules: game.Rules}
	if by.Seat >= game.Rules.TeamSize {
		by.Seat = -1
	}
	if p.playing() && p.room.hunt.ID == m.GetHunt() && p.room.log == log {
		by.Hunt = p.room.hunt
	} else if refusal := rt.catalogue.Afford(log.Sponsor(), 0); refusal != nil {
		rt.lobby.Accounts.Record(account, request, refusal)
		return refusal
	}
	if m.GetCommit() != nil {
		by.Seats = records.NewSeats(account.Team.HandedOver().Heirs())
	}
	entries, refusal := log.Propose(rt.now, by, m)
	if m.GetCommit() != nil {
		rt.committed(p, log, m.GetCommit())
	}
	rt.catalogue.Changed(log)
	rt.rooms.sequencer.order(log, entries)
	// A kill's entry for HP says less than the request, which is safe to decide again.
	if p.room != nil && p.room.log == log && len(entries) > 0 && entries[0].GetPosition() == 0 && m.GetKill() == nil {
		p.room.trail.addAhead(p, request)
	}
	return refusal
}

// mayPropose lets a member's game change their own team's world, and returns that
// world's game. It does not ask that the hunt still runs, or that the team still plays
// the game: a retry may outlive both, and is progress all the same.
func mayPropose(p *peer, m *pb.Propose) (lobby.TeamGame, *pb.Refusal) {
	if !p.isGame() {
		return lobby.TeamGame{}, refuse.Invalid("refusal.not_a_game")
	}
	if team := p.account.Team; team != nil && m.GetHunt() != 0 {
		if game, kept := team.GameOf(m.GetWorld()); kept {
			return game, game.Admits(p.account)
		}
	}
	return lobby.TeamGame{}, refuse.NotNow("refusal.world_not_kept")
}

func notHunting() *pb.Refusal { return refuse.NotNow("refusal.not_in_hunt") }
