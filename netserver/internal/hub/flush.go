package hub

import (
	"fmt"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Flush ends a turn: it sends what is ready, and returns when it must be called
// again at the latest, or zero if only a datagram or the disk can bring work.
func (h *Hub) Flush(now time.Time) time.Time {
	h.now = now
	if h.rooms.unswept == 0 && timing.Due(h.nextSweep, now.Add(sweepEarly)) {
		h.nextSweep = time.Time{}
		h.door.sweep()
		h.silence.sweep()
		h.rooms.unswept = len(h.rooms.list)
	}
	nextRooms := h.rooms.sweep()
	nextMove := h.mover.step()
	if timing.Due(h.nextTick, now) {
		h.rooms.advanceMatches()
	}
	if timing.Due(h.rooms.presence.next, now) {
		h.rooms.presence.tell()
	}
	if timing.Due(h.answers.nextPaced, now) {
		h.answers.givePaced()
	}
	for {
		for h.unsettled() {
			h.settle()
		}
		nextCut := h.rooms.streams.flush()
		// A link that ends in here may leave more to do.
		if next := h.links.Flush(now); !h.unsettled() {
			return timing.Earliest(next, h.nextTick, h.nextSweep, nextRooms, h.rooms.presence.next, h.answers.nextPaced, nextCut, nextMove)
		}
	}
}

// unsettled reports whether settle has anything to do. After a turn of game packets alone it has not.
func (h *Hub) unsettled() bool {
	return len(h.router.holds.released) > 0 || len(h.conns.dismissed) > 0 || h.lobby.Untold() ||
		len(h.gate.ready) > 0 || len(h.rooms.sequencer.shown) > 0 || h.rooms.stepping.Any() || len(h.answers.due) > 0 ||
		!h.gate.writing && (len(h.gate.next) > 0 || h.server.unsaved || h.catalogue.Unsaved() || h.lobby.Unsaved() || h.rooms.unsaved.Any() || h.rooms.chats.Any())
}

// settle does the work that a turn's events left. Entries go before answers,
// so that a game which hears "done" already has the change.
func (h *Hub) settle() {
	for _, p := range drain(&h.router.holds.released) {
		h.router.resume(p)
	}
	for _, p := range drain(&h.conns.dismissed) {
		h.admission.drop(p, true)
	}
	h.rooms.seating.prune()
	h.rooms.publish()
	h.runReady()
	h.save()
	h.rooms.tellEntries()
	h.answers.flush()
}

// driverTask is the driver's own wait for the disk.
type driverTask func()

func (h *Hub) runReady() {
	for _, w := range drain(&h.gate.ready) {
		h.run(w.task)
	}
}

// run passes a task that has left the gate to its part.
func (h *Hub) run(t task) {
	switch t := t.(type) {
	case entryTask:
		h.rooms.sequencer.show(t.log, t.entry)
	case answerTask:
		h.answers.give(t.peer, t.outcome, h.rooms.othersHunt)
	case outcomeTask:
		h.rooms.trailOutcome(t)
	case trailTask:
		t.trail.publish(t.state)
	case movedTask:
		h.mover.finishHandOver(t.room)
	case teamTask:
		h.rooms.show(t.team, t.edition)
	case teamStateTask:
		t.room.tellTeam()
	case playerTask:
		for _, p := range h.conns.linksOf(t.player) {
			h.conns.sendEncoded(p, t.message)
		}
	case wipeTask:
		if t.room.hunt == t.hunt {
			t.room.Announce(&pb.ToPlayer{Body: &pb.ToPlayer_Wipe{Wipe: t.wipe}})
		}
	case snapshotTask:
		h.router.snapshots.cut(t.peer, t.request)
	case offerTask:
		h.router.offers.answer(t.peer, t.answer)
	case sliceTask:
		h.importer.writeSlice(t)
	case seededTask:
		t.room.showSeeded(t.log, t.show)
	case driverTask:
		t()
	default:
		panic(fmt.Sprintf("hub: no part runs a %T", t))
	}
}
