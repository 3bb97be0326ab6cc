package hub

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/catalogue"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// entriesBytes is how much goes in one Entries message.
	entriesBytes = 32 << 10
	// maxFollowBacklog is the Control backlog at which a link stops getting
	// entries. Its next heartbeat says so, and it catches up by Bulk.
	maxFollowBacklog = 1 << 20
)

// feed is how a link follows its team's world.
type feed struct {
	// following is the id of the snapshot that its entries go on from, or 0, and
	// stopped that of one whose entries have ended.
	following, stopped uint32
	lastingOnly        bool
	// copying says that the link makes copies from the entries, even if it knows no records.
	copying bool
}

// entryTask shows a lasting entry that is on disk.
type entryTask struct {
	log   *worldlog.Log
	entry *pb.Entry
}

// sequencer shows each world's entries in order, and gathers them for its room to send.
type sequencer struct {
	catalogue *catalogue.Catalogue
	gate      *gate
	// shown are the worlds that have had entries in this turn.
	shown  []*worldlog.Log
	untold map[*worldlog.Log][]told
}

// told is an entry, or the outcome of the request that made the entries before it.
type told struct {
	entry   *pb.Entry
	outcome *pb.Outcome
}

// order sends a log's new entries on their way: passing ones now, lasting ones
// when they are on disk.
func (s *sequencer) order(log *worldlog.Log, entries []*pb.Entry) {
	for _, e := range entries {
		if isLasting(e) {
			s.catalogue.Changed(log)
			s.gate.afterSave(entryTask{log, e})
		} else {
			s.show(log, e)
		}
	}
}

func (s *sequencer) show(log *worldlog.Log, e *pb.Entry) {
	log.Show(e)
	s.add(log, told{entry: e})
}

func (s *sequencer) add(log *worldlog.Log, t told) {
	if len(s.untold[log]) == 0 {
		s.shown = append(s.shown, log)
	}
	s.untold[log] = append(s.untold[log], t)
}

// take returns the entries of a world that have been shown since the last call.
func (s *sequencer) take(log *worldlog.Log) []told {
	entries := s.untold[log]
	delete(s.untold, log)
	return entries
}

// tellEntries ends a turn for every world. One that no room plays has no followers.
func (rs *rooms) tellEntries() {
	for _, log := range drain(&rs.sequencer.shown) {
		if r := rs.byTeam[log.Meta().Team]; r != nil && r.log == log {
			r.tellEntries()
		} else {
			rs.sequencer.take(log)
		}
	}
	for _, r := range rs.stepping.Take() {
		r.tellEntries()
	}
}

// tellEntries sends the entries shown in this turn to those who follow, as steps of the trail if that is kept.
func (r *room) tellEntries() {
	for list := r.sequencer.take(r.log); ; {
		entries, outcomes := r.cut(&list)
		step := r.trail.nextStep(outcomes, len(entries) > 0, len(list) == 0)
		if step == nil && len(entries) == 0 {
			return
		}
		for _, p := range r.peers {
			r.sendEntries(p, entries, step)
		}
		if len(list) == 0 {
			return
		}
	}
}

// cut takes one message's worth. A successor must not get a request's entries without its outcome.
func (r *room) cut(list *[]told) (entries []*pb.Entry, outcomes []*pb.Outcome) {
	for size, whole := 0, true; len(*list) > 0 && (size < entriesBytes || !whole); *list = (*list)[1:] {
		if t := (*list)[0]; t.outcome != nil {
			outcomes, size, whole = append(outcomes, t.outcome), size+proto.Size(t.outcome), true
		} else {
			entries, size, whole = append(entries, t.entry), size+proto.Size(t.entry), !r.trail.live || t.entry.GetBy() == 0
		}
	}
	return entries, outcomes
}

func (r *room) sendEntries(p *peer, entries []*pb.Entry, step *pb.Step) {
	if p.sent.steps && p.conn.Queued(link.Control) > maxFollowBacklog {
		p.sent.steps, p.sent.whole = false, false
	}
	unusable := !p.hello.GetKnowsRecords() && slices.ContainsFunc(entries, func(e *pb.Entry) bool { return e.GetCommitted() != nil })
	// A copy without the records would pass for the whole world. The next snapshot allows none.
	if p.feed.following != 0 && (p.conn.Queued(link.Control) > maxFollowBacklog || unusable && p.feed.copying) {
		p.feed.following, p.feed.stopped = 0, p.feed.following
	}
	if unusable {
		entries = worldlog.WithoutRecords(entries)
	}
	if step != nil && p.sent.steps {
		r.trail.sendStep(p, entries, step)
		return
	}
	if p.feed.lastingOnly {
		entries = lastingOf(entries)
	}
	if p.feed.following != 0 && len(entries) > 0 {
		r.conns.sendEncoded(p, r.conns.encodeEntries(p.feed.following, entries, nil))
	}
}

func isLasting(e *pb.Entry) bool { return e.GetPosition() != 0 }

func lastingOf(entries []*pb.Entry) (lasting []*pb.Entry) {
	for _, e := range entries {
		if isLasting(e) {
			lasting = append(lasting, e)
		}
	}
	return lasting
}
