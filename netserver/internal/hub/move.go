package hub

import (
	"time"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// move is how one team is leaving, or has left.
type move struct {
	room    *room
	opened  time.Time // when the room was made
	handing *handOver
	// away is where the team is now, and awayAt when that was last known.
	away   *pb.Moved
	awayAt time.Time

	lookout *succession.Lookout
	// heard is when each launcher was last here.
	heard map[link.Key]time.Time
}

// frozen reports whether the team has had its last step here.
func (r *room) frozen() bool {
	return r.move.away != nil || r.move.handing != nil && r.move.handing.frozen
}

// isHere reports whether a player's launcher hears this host, and is heard.
func (m *move) isHere(team *lobby.Team, player []byte) bool {
	key, _ := link.KeyFromBytes(player)
	if _, known := m.heard[key]; !known {
		if m.heard[key] = m.room.now; team.AloneSince != 0 {
			m.heard[key] = time.UnixMilli(team.AloneSince)
		}
	}
	p := m.room.launcherOf(key)
	if p == nil {
		return false
	}
	m.heard[key] = succession.Contact(p.conn)
	return m.room.now.Sub(m.heard[key]) < silentAfter
}

// noteAlone stores when the last contact was lost, so that the next run can tell whether this one played on.
func (m *move) noteAlone(team *lobby.Team, alone bool) {
	if alone == (team.AloneSince != 0) {
		return
	}
	var since int64
	if alone {
		for _, heard := range m.heard {
			since = max(since, heard.UnixMilli())
		}
	}
	m.room.lobby.Edit(team, func(row *record.Team) { row.AloneSince = since })
}

func (m *move) company() uint32 {
	var members []*pb.Member
	for _, seat := range m.room.team.Seats {
		members = append(members, m.room.member(seat))
	}
	return succession.Company(members)
}

func (m *move) sendAway(p *peer) {
	if p.hello.GetFollows() {
		m.room.conns.end(p, &pb.ToPlayer{Body: &pb.ToPlayer_Moved{Moved: m.away}})
	} else {
		m.room.conns.dismiss(p, refused(pb.Refused_CAUSE_MOVED, "join.team_moved", "host", m.away.Spell.GetHostName()))
	}
}
