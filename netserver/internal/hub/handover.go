package hub

import (
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// preparePatience is how long a successor that answers may take to store the largest world.
	preparePatience = 10 * time.Second
	// successorSilence is how long one may be silent before the next is asked.
	successorSilence = 1500 * time.Millisecond
)

// handOver asks one successor after another to prepare. When one has, the room
// freezes, and from then on the team is theirs whatever happens.
type handOver struct {
	to     *peer
	since  time.Time
	tried  []link.Key
	frozen bool
}

// movedTask ends a hand-over, once all that was accepted has been shown.
type movedTask struct{ room *room }

// Plans lists what a hand-over would do with each team that has a guest online.
func (h *Hub) Plans() (plans []succession.Plan) {
	for _, r := range h.rooms.list {
		if !slices.ContainsFunc(r.peers, func(p *peer) bool { return p.account.Key != h.config.Identity.Public && p.stage == admitted }) {
			continue
		}
		plan := succession.Plan{Team: r.team.Id, TeamName: r.team.Name, Outlook: max(succession.OutlookOf(r.planner.plan, 0), succession.Automatic)}
		if p := r.planner.nextSuccessor(nil); p != nil {
			plan.Successor, plan.SuccessorName = p.account.Key, p.account.Name()
		} else if plan.Outlook == succession.Automatic || plan.Outlook == succession.TooFew {
			plan.Outlook = succession.Nobody
		}
		plans = append(plans, plan)
	}
	return plans
}

// HandOver begins to move every team that has a successor. Flush next.
func (h *Hub) HandOver() {
	for _, r := range h.rooms.list {
		if r.planner.review(); r.move.handing == nil && !r.frozen() && r.planner.nextSuccessor(nil) != nil {
			r.move.handing, h.mover.next = &handOver{}, time.Time{}
		}
	}
}

// HandingOver reports whether a hand-over is under way, or a link has yet to hear its last word.
func (h *Hub) HandingOver() bool {
	h.conns.ending = slices.DeleteFunc(h.conns.ending, func(p *peer) bool { return p.closed || p.silent(h.now) || p.conn.Queued(link.Control) == 0 })
	return len(h.conns.ending) > 0 || slices.ContainsFunc(h.rooms.list, func(r *room) bool { return r.move.handing != nil })
}

// nextSuccessor returns the link of the best that every guest can reach, but for some.
func (pl *planner) nextSuccessor(tried []link.Key) *peer {
	if pl.plan.GetKept() || pl.plan.GetStranded() != 0 {
		return nil
	}
	for _, s := range pl.plan.GetSuccessors() {
		key := link.Key(s.Key)
		if p := pl.room.launcherOf(key); s.Unreached == 0 && !slices.Contains(tried, key) && pl.answers(p) {
			return p
		}
	}
	return nil
}

// eligible reports whether the team could still be handed over to a link, which may be nil.
func (pl *planner) eligible(p *peer) bool {
	if !pl.answers(p) {
		return false
	}
	var others []link.Key
	for _, s := range pl.plan.GetSuccessors() {
		if key := link.Key(s.Key); key != p.account.Key {
			others = append(others, key)
		}
	}
	return pl.nextSuccessor(others) != nil
}

func (pl *planner) answers(p *peer) bool {
	return p != nil && p.stage == admitted && p.room == pl.room && pl.room.now.Sub(p.conn.LastHeard()) < successorSilence
}

func (mv *mover) handOver(r *room) {
	switch h := r.move.handing; {
	case h.frozen:
	case h.to != nil && h.to.standing.GetPrepared() && r.seeding == nil && r.planner.eligible(h.to):
		h.frozen = true
		mv.gate.afterSaveOrFailure(movedTask{r})
	case !r.planner.eligible(h.to) || mv.now.Sub(h.since) >= preparePatience:
		mv.askToPrepare(h.to, false)
		if h.to, h.since = r.planner.nextSuccessor(h.tried), mv.now; h.to == nil {
			r.move.handing = nil
			return
		}
		h.tried = append(h.tried, h.to.account.Key)
		mv.askToPrepare(h.to, true)
	}
}

func (mv *mover) askToPrepare(p *peer, wanted bool) {
	if p != nil {
		mv.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Prepare{Prepare: &pb.Prepare{Wanted: wanted}}})
	}
}

func (mv *mover) finishHandOver(r *room) {
	if r.move.handing == nil {
		return
	}
	r.trail.stale = true
	r.tellEntries()
	to := r.move.handing.to
	named := slices.IndexFunc(r.planner.plan.Successors, func(s *pb.Successor) bool { return link.Key(s.Key) == to.account.Key })
	spell := succession.Next(mv.spells.of(r.team.Id), pb.Spell_ORIGIN_HAND_OVER, to.account.Key, to.account.Name(), 0)
	if r.move.mayBeReplaced(to.account.Key, successorSilence) {
		spell.Line = mv.config.newID() // or it might overrule a majority
	}
	mv.conns.ending = append(mv.conns.ending, r.peers...)
	mv.depart(r, &pb.Moved{Spell: spell, Addrs: r.planner.plan.Successors[named].Addrs, Step: r.trail.step})
}
