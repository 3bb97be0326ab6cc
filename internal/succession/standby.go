package succession

import (
	"net/netip"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// maxFormerHosts is how many of a team's hosts may still ask a desk where it has gone.
const maxFormerHosts = 8

// Standby is the part of a launcher's client that votes, and can take over. Its
// Follower steps it. After any other call, step the Follower.
type Standby struct {
	f       *Follower
	replica Replica
	post    Post
	desk    desk
	reach   reach

	// hosts are those that the team has had, the present one last.
	hosts []*pb.Successor
	// linked says that the host has welcomed this link, and told is what it was told on it.
	linked *link.Conn
	told   *pb.Standing

	duty Duty
	// asked says that the host wants a hand-over prepared. mandate is the step from which it has made one.
	asked   bool
	mandate uint64
	estate  *Estate // for Host
	// stored is the step of the last estate that was given to prepare with.
	stored uint64

	shown viewKey
}

// StandBy makes a launcher's follower one that can take over.
func (f *Follower) StandBy(replica Replica) *Standby {
	if f.standby == nil {
		s := &Standby{f: f, replica: replica}
		s.desk = desk{knows: s.knows, took: s.took}
		f.standby = s
	}
	return f.standby
}

// Post is what Serve was last given.
func (s *Standby) Post() Post { return s.post }

// Serve is as in Line. Calls go on through a change of Post.
func (s *Standby) Serve(now time.Time, post Post) {
	switch {
	case len(post.Addrs) == 0:
		s.desk.close(now)
	case s.desk.server == nil:
		s.desk.open(s.f.calls.env, func(datagram []byte, to netip.AddrPort) { s.post.WriteTo(datagram, to) })
	}
	s.post, s.reach.news = post, true
}

// Receive is as in Line.
func (s *Standby) Receive(now time.Time, from netip.AddrPort, datagram []byte) {
	if s.desk.server != nil && Is(ToDesk, datagram) {
		s.desk.server.Receive(now, from, datagram[1:])
	}
}

// Welcomed says that the host has admitted a link, which reaches it at some addresses.
func (s *Standby) Welcomed(conn *link.Conn, addrs []netip.AddrPort) {
	key := conn.PeerKey()
	s.hosts = slices.DeleteFunc(s.hosts, func(h *pb.Successor) bool { return keyOf(h.Key) == key })
	s.hosts = append(s.hosts[max(0, len(s.hosts)+1-maxFormerHosts):], &pb.Successor{Key: key[:], Addrs: Strings(addrs)})
	s.linked, s.told, s.asked = conn, nil, false
}

// Readdress gives the addresses at which the host that has welcomed this launcher is now known.
func (s *Standby) Readdress(addrs []netip.AddrPort) {
	if len(s.hosts) > 0 {
		s.hosts[len(s.hosts)-1].Addrs = Strings(addrs)
	}
}

func (s *Standby) hear(m *pb.ToPlayer) {
	if prepare := m.GetPrepare(); prepare != nil {
		s.asked = prepare.GetWanted()
	}
}

func (s *Standby) moved(to *pb.Moved) {
	if s.asked, s.mandate = false, 0; HostOf(to.GetSpell()) == s.f.self {
		s.mandate = to.GetStep()
	}
}

func (s *Standby) members() []*pb.Member {
	team, _ := s.replica.Team()
	return team.GetMembers()
}

// member returns nil for anyone else.
func (s *Standby) member(key link.Key) *pb.Member {
	if i := slices.IndexFunc(s.members(), func(m *pb.Member) bool { return keyOf(m.Key) == key }); i >= 0 {
		return s.members()[i]
	}
	return nil
}

// seatOf is the empty set for anyone but a member.
func (s *Standby) seatOf(key link.Key) packet.Seats {
	if m := s.member(key); m != nil && m.Seat < pb.Seats {
		return packet.Seat(int(m.Seat))
	}
	return 0
}

func (s *Standby) knows(key link.Key) bool { return s.member(key) != nil || lists(s.hosts, key) }

func lists(desks []*pb.Successor, key link.Key) bool {
	return slices.ContainsFunc(desks, func(d *pb.Successor) bool { return keyOf(d.GetKey()) == key })
}

// took keeps a caller's steps for as long as the host may be gone.
func (s *Standby) took(m *pb.Inquiry) {
	if m.GetTeam() == s.f.plan.GetTeam() && m.GetSpell().GetLine() == s.f.spell.GetLine() && s.hostless() {
		s.f.trail.accept(m)
	}
}

func (s *Standby) hostless() bool { return s.f.out() || s.mandate != 0 }

func (s *Standby) step(now time.Time, conn *link.Conn) (next time.Time) {
	if !s.hostless() {
		s.f.trail.dropGifts()
	}
	s.decide(now)
	prepared := s.asked && s.duty == Prepared
	if conn != nil && conn == s.linked && s.f.moved == nil && (s.told == nil || s.reach.news || s.told.Prepared != prepared || s.told.Unsure != s.f.unsure()) {
		standing := &pb.Standing{Addrs: Strings(s.post.Addrs), Reach: s.reach.results(), Prepared: prepared, Unsure: s.f.unsure()}
		if s.told == nil || !proto.Equal(standing, s.told) {
			if conn.Send(link.Control, nil, pb.Encode(&pb.ToHost{Body: &pb.ToHost_Standing{Standing: standing}})) == nil {
				s.told = standing
			}
		}
	}
	if s.mandate != 0 || s.asked {
		next = now.Add(tick)
	}
	return timing.Earliest(next, s.desk.flush(now, s.f.plan.GetTeam(), func() *pb.Whereabouts { return s.whereabouts(now, conn) }))
}

func (s *Standby) whereabouts(now time.Time, conn *link.Conn) *pb.Whereabouts {
	f := s.f
	switch {
	case s.duty == Host || f.moving && HostOf(f.spell) == f.self && s.mandate == 0 && !f.out():
		return &pb.Whereabouts{Found: &pb.Moved{Spell: f.spell}}
	case s.hostless():
		at := f.trail.reach()
		return &pb.Whereabouts{Source: at.source, Step: at.step, Able: s.able(now)}
	case f.moving:
		return &pb.Whereabouts{Found: &pb.Moved{Spell: f.spell, Addrs: f.destination}}
	case conn == nil || conn != s.linked || f.holds:
		return &pb.Whereabouts{}
	}
	found := &pb.Moved{Spell: f.spell, Addrs: s.hosts[len(s.hosts)-1].Addrs}
	if team, fresh := s.replica.Team(); fresh {
		found.Company = Company(team.GetMembers())
	}
	return &pb.Whereabouts{Found: found}
}
