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
)

func (h *Hub) sweepWithin(d time.Duration) { h.nextSweep = earliest(h.nextSweep, h.now.Add(d)) }

func (h *Hub) sweep() {
	h.nextSweep = time.Time{}
	h.expireStrangers()
	if len(h.strangers) > 0 {
		h.sweepWithin(time.Second)
	}
	for _, r := range h.rooms {
		if r.hunt != nil {
			r.sweepHunt()
		}
		if len(r.peers) > 0 {
			if r.nextBeat.Sub(h.now) <= sweepEarly {
				r.nextBeat = h.now.Add(beatEvery)
				r.beat()
			}
			h.sweepWithin(beatEvery)
		}
	}
}

func (r *room) sweepHunt() {
	h := r.hub
	h.sweepWithin(idleSweep)
	if r.hunt.Restarting() {
		h.sweepWithin(huntSweep)
	}
	for _, p := range r.peers {
		if p.hunting {
			r.listen(p)
			h.sweepWithin(huntSweep)
		}
	}
	if !r.hunt.Restarting() && !r.hunt.Together() {
		r.hunt.Excuse(^r.online()) // those who did not come back after a restart
	}
	if team := h.lobby.Team(r.team.Id); r.hunt.Tick(h.now) && team != nil && team.Hunt == r.hunt.ID {
		h.lobby.EndHunt(team)
		h.touched = true
	}
	if r.hunt.Changed() {
		h.disk.rooms.Mark(r)
		h.touched = true
	}
}

// beat tells each link the world's position and how every member's link is doing.
func (r *room) beat() {
	h := r.hub
	r.tellEntries()
	beat := &pb.Heartbeat{Position: r.log.Shown().Position}
	for _, seat := range r.team.Seats {
		if links := h.linksOf(link.Key(seat.Key)); len(links) > 0 {
			p, stats := links[0], links[0].conn.Stats()
			beat.Links = append(beat.Links, &pb.LinkQuality{
				Seat:        seat.Seat,
				PingMs:      uint32(max(1, stats.RTT.Round(time.Millisecond).Milliseconds())),
				LossPercent: uint32(math.Round(100 * stats.Loss)),
				Quiet:       p.hunting && r.hunt.Hunter(p.seat).Quiet(),
			})
		}
	}
	var message []byte
	for _, p := range r.peers {
		r.tellPortraits(p)
		if message == nil || beat.Stopped != p.stopped {
			beat.Stopped = p.stopped
			message = pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Heartbeat{Heartbeat: beat}})
		}
		h.sendWithin(leisure, p, message)
	}
}
