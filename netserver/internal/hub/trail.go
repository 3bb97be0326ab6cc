package hub

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// stepLeisure is how long a step that shows a link nothing may wait to share a datagram.
// Whatever shows it anything later takes the step along.
const stepLeisure = 1250 * time.Millisecond

// trail numbers all that a team is shown, for as long as it has a successor.
type trail struct {
	room *room
	step uint64
	// state is what the steps come to. live says that they are sent: until then the
	// state holds outcomes that wait for the disk.
	state *succession.State
	live  bool

	// These go in the next step. stale says that rows may have changed.
	stale, rebased, replanned bool
	chat                      []*pb.ChatLine
}

// firstStep makes steps rise across restarts, as epochs do.
func firstStep(now time.Time) uint64 { return uint64(max(now.UnixMilli(), 1)) << 20 }

// trailTask makes a trail live.
type trailTask struct {
	trail *trail
	state *succession.State
}

// outcomeTask adds a decision that is on disk to its team's trail.
type outcomeTask struct {
	team    uint64
	player  link.Key
	role    pb.Role
	run     uint64
	outcome *pb.Outcome
}

// keep begins the trail with the first successor, and ends it with the last.
func (tr *trail) keep() {
	r := tr.room
	switch wanted := len(r.planner.plan.GetSuccessors()) > 0; {
	case wanted && tr.state == nil:
		tr.state = succession.NewState()
		for _, seat := range r.team.Seats {
			a := r.lobby.Accounts.OrBlank(seat.Key)
			for _, role := range []pb.Role{pb.Role_ROLE_LAUNCHER, pb.Role_ROLE_GAME} {
				for _, o := range ledger.Retell(a.Run(role), a.Ledger(), r.log.Ledger(a.Key)) {
					tr.state.Name(o, a.Key, a.Run(role), slotOf(int(seat.Seat), role))
				}
			}
		}
		r.gate.afterSave(trailTask{tr, tr.state})
	case !wanted && tr.state != nil:
		r.tellEntries()
		tr.restart(nil)
	}
}

func slotOf(seat int, role pb.Role) int { return 2*seat + int(role-pb.Role_ROLE_LAUNCHER) }

func (tr *trail) publish(state *succession.State) {
	r := tr.room
	if tr.state != state || r.frozen() {
		return
	}
	r.tellEntries()
	state.Apply(&pb.Step{World: r.log.ID(), Rows: tr.changedRows(), Chat: r.chat.lines})
	tr.restart(state)
	for _, p := range r.peers {
		r.planner.tell(p)
	}
}

// restart leaves a gap in the numbers, since the team is shown much that no step holds.
func (tr *trail) restart(state *succession.State) {
	*tr = trail{room: tr.room, step: tr.step + 2, state: state, live: state != nil}
	for _, p := range tr.room.peers {
		p.sent.steps, p.sent.whole = false, false
	}
}

// tellCheckpoint has a game, or a launcher that stands by, get the steps from here on.
func (tr *trail) tellCheckpoint(p *peer) {
	whole := tr.live && len(p.standing.GetAddrs()) > 0
	if !p.isGame() && p.standing == nil || p.sent.steps && (p.sent.whole || !whole) {
		return
	}
	tr.room.tellEntries()
	parts := []*pb.Step{nil}
	if whole {
		parts = tr.state.Parts()
	}
	for i, part := range parts {
		m := &pb.Checkpoint{Step: tr.step, Following: p.feed.following, Part: part, More: i+1 < len(parts)}
		tr.room.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Checkpoint{Checkpoint: m}})
	}
	p.sent.steps, p.sent.whole = true, whole
}

// decided has a request's outcome follow its entries, and go before any state of the team that it has made.
func (rs *rooms) decided(p *peer, request ledger.Request, refusal *pb.Refusal, result *pb.CommitResult) {
	if team := p.account.Team; team != nil && rs.byTeam[team.Id] != nil && rs.byTeam[team.Id].trail.state != nil {
		rs.gate.afterSave(outcomeTask{team.Id, p.account.Key, p.role, request.Run, ledger.Told(request, refusal, result)})
	}
}

func (rs *rooms) trailOutcome(t outcomeTask) {
	if r := rs.byTeam[t.team]; r != nil {
		r.trail.addOutcome(t)
	}
}

// addAhead notes a request whose entries are shown before it is on disk.
func (tr *trail) addAhead(p *peer, request ledger.Request) {
	tr.addOutcome(outcomeTask{player: p.account.Key, role: p.role, run: request.Run, outcome: &pb.Outcome{Number: request.Number, Ahead: true}})
}

func (tr *trail) addOutcome(t outcomeTask) {
	r := tr.room
	if tr.state == nil {
		return
	}
	seat := r.team.Seat(t.player)
	if team := r.lobby.Team(r.team.Id); seat == nil && team != nil {
		seat = team.Seat(t.player) // they have joined by this very request
	}
	if seat == nil {
		return
	}
	if tr.state.Name(t.outcome, t.player, t.run, slotOf(int(seat.Seat), t.role)); tr.live {
		r.sequencer.add(r.log, told{outcome: t.outcome})
	}
}

func (tr *trail) addChat(line *pb.ChatLine) {
	if tr.live {
		tr.chat = append(tr.chat, line)
		tr.room.tellEntries()
	}
}

// touch has the rows looked at when the turn ends.
func (tr *trail) touch() {
	if tr.live {
		tr.stale = true
		tr.room.stepping.Mark(tr.room)
	}
}

// nextStep returns the step for a message, or nil if there is to be none. The turn's last has all else that is new.
func (tr *trail) nextStep(outcomes []*pb.Outcome, entries, last bool) *pb.Step {
	r := tr.room
	if !tr.live {
		return nil
	}
	step := &pb.Step{}
	if last {
		if step.Chat, step.Rebased = tr.chat, tr.rebased; tr.state.World != r.log.ID() {
			step.World = r.log.ID()
		}
		if tr.stale {
			step.Rows = tr.changedRows()
		}
		if tr.replanned {
			step.Succession = r.planner.plan
		}
		tr.state.Apply(step)
		tr.chat, tr.rebased, tr.stale, tr.replanned = nil, false, false, false
	}
	if step.Outcomes = outcomes; !entries && proto.Size(step) == 0 {
		return nil
	}
	tr.step++
	return step
}

func (tr *trail) sendStep(p *peer, entries []*pb.Entry, step *pb.Step) {
	message := tr.room.conns.encodeEntries(p.feed.following, entries, step)
	if step.Succession != nil {
		p.sent.plan = step.Succession
	}
	if step.Succession != nil || slices.ContainsFunc(entries, func(e *pb.Entry) bool { return p.isGame() || isLasting(e) }) {
		tr.room.conns.sendEncoded(p, message)
	} else {
		tr.room.conns.sendWithin(stepLeisure, p, message)
	}
}
