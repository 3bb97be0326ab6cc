package hub

import (
	"math"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// How often the hub looks for what time alone has changed. A host with no
// links and no hunts never wakes.
const (
	// huntSweep is the most that a hand-over lags behind link.QuietAfter.
	huntSweep = 100 * time.Millisecond
	// sweepEarly lets a sweep share the turn of a datagram, which saves a wake-up.
	sweepEarly = 25 * time.Millisecond
	// beatEvery is the pace of heartbeats.
	beatEvery = time.Second
	// idleSweep only has to notice that a hunt was abandoned.
	idleSweep = time.Minute
	// One turn sweeps sweepRooms rooms, and the next comes within sweepPause. A crowd's all at once would hold the relay up.
	sweepRooms = 8
	sweepPause = time.Millisecond
)

// sweep goes on with the rooms that are still to be swept, and returns when it must again, or zero.
// It works from the end of the list, so that a room which closes meanwhile makes it miss none.
func (rs *rooms) sweep() (next time.Time) {
	end := min(rs.unswept, len(rs.list))
	if rs.unswept = max(0, end-sweepRooms); rs.unswept > 0 {
		next = rs.now.Add(sweepPause)
	}
	for _, r := range rs.list[rs.unswept:end] {
		if r.hunt != nil && !r.frozen() {
			r.sweepHunt()
		}
		if len(r.peers) > 0 {
			if r.nextBeat.Sub(rs.now) <= sweepEarly {
				r.nextBeat = rs.now.Add(beatEvery)
				r.beat()
			}
			rs.sweepWithin(beatEvery)
		}
	}
	return next
}

func (r *room) sweepHunt() {
	r.keepTime()
	r.sweepWithin(idleSweep)
	if r.hunt.Restarting() {
		r.sweepWithin(huntSweep)
	}
	for _, p := range r.peers {
		if p.playing() {
			r.listen(p)
			r.sweepWithin(huntSweep)
		}
	}
	if !r.hunt.Restarting() && !r.hunt.Together() {
		r.hunt.Excuse(^r.awaited()) // those who did not come back after a restart, or have stood aside
	}
	if team := r.lobby.Team(r.team.Id); r.hunt.Tick(r.now) && team != nil && team.Hunt == r.hunt.ID {
		r.lobby.EndHunt(team)
	}
	if r.hunt.Changed() {
		r.unsaved.Mark(r)
	}
}

// beat tells each link the world's position and how every member's link is doing.
func (r *room) beat() {
	r.trail.stale = true
	r.planner.review()
	beat := &pb.Heartbeat{Position: r.log.Shown().Position}
	for _, seat := range r.team.Seats {
		if links := r.conns.linksOf(link.Key(seat.Key)); len(links) > 0 {
			p, stats := links[0], links[0].conn.Stats()
			beat.Links = append(beat.Links, &pb.LinkQuality{
				Seat:        seat.Seat,
				PingMs:      uint32(max(1, stats.RTT.Round(time.Millisecond).Milliseconds())),
				LossPercent: uint32(math.Round(100 * stats.Loss)),
				Quiet:       p.playing() && r.hunt.Hunter(p.seat).Quiet(),
			})
		}
	}
	var message []byte
	links := beat.Links
	for _, p := range r.peers {
		r.tellPortraits(p)
		r.tellNotes(p)
		r.planner.tell(p)
		if told := r.linksFor(p, links); message == nil || beat.Stopped != p.feed.stopped || len(told) != len(beat.Links) {
			beat.Stopped, beat.Links = p.feed.stopped, told
			message = pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Heartbeat{Heartbeat: beat}})
		}
		r.conns.sendWithin(leisure, p, message)
	}
}
