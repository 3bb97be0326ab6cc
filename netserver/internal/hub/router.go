package hub

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/protolimit"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/packet"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/ticks"
)

// messageBudget is several times what the largest message holds, a part of a Seed.
var messageBudget = protolimit.Budget{Objects: 8 << 10, Numbers: link.MaxBulk}

// router is the link.Handler. It passes each message to the part that it is for.
type router struct {
	core
	admission *admission
	rooms     *rooms
	holds     *holds
	snapshots *snapshots
	offers    *offers
	seeder    *seeder
	// closed leaves the hunts as they are while the links end.
	closed bool
}

func (rt *router) Opened(now time.Time, c *link.Conn) {
	p := &peer{conn: c, since: now, allowance: packet.NewTolerance()}
	p.requests.answerRate = rate.NewLimiter(answerRate, answerBurst)
	c.User = p
	rt.conns.strangers = append(rt.conns.strangers, p)
	rt.sweepWithin(time.Second)
}

func (rt *router) Received(now time.Time, c *link.Conn, m link.Message) {
	p, _ := c.User.(*peer)
	switch {
	case p.stage >= dismissed:
	case !p.allowance.Spend(now, len(m.Body)):
		rt.counters.Packets[packet.TooFast]++
		if p.playing() && (m.Class == link.Unreliable || m.Class == link.Reliable) {
			p.room.relay.Stopped(p.seat, m.Body, packet.TooFast)
		}
		if m.Class != link.Unreliable {
			rt.conns.overload(p, words.New("dropped.too_fast"))
		}
	case m.Class == link.Control || m.Class == link.Bulk:
		rt.receiveProto(p, m.Body)
	case p.match() != nil && ticks.Is(m.Body):
		if !p.room.match.Report(now, p.seat, m.Body) {
			rt.counters.Malformed++
		}
	case p.playing():
		p.room.dropOverflowed(p.room.relay.Forward(p.seat, m))
	default:
		rt.counters.OutOfTurn++
	}
}

func (rt *router) Closed(_ time.Time, c *link.Conn, why link.CloseReason) {
	p, _ := c.User.(*peer)
	if p.closed = true; !rt.closed {
		rt.admission.drop(p, why != link.ClosedByPeer)
	}
}

// receiveProto takes one message of coop.proto.
func (rt *router) receiveProto(p *peer, data []byte) {
	if m := lentPortrait(data); m != nil && p.playing() {
		rt.dispatch(p, m) // a hold keeps no notice of a link that plays
	} else if m := new(pb.ToHost); protolimit.Decode(data, m, messageBudget) == nil {
		rt.dispatch(p, m)
	} else {
		rt.counters.Malformed++
	}
}

func (rt *router) dispatch(p *peer, m *pb.ToHost) {
	if p.room != nil && p.room.frozen() {
		return // the next host is asked again
	}
	inTurn := true
	rt.holds.settle(p, m)
	p.translate(m.GetPropose())
	switch {
	case rt.holds.keep(p, m):
	case p.stage == greeting && m.GetHello() != nil:
		rt.admission.greet(p, m.GetHello())
	case p.stage != admitted:
		inTurn = false
	case m.GetNumber() != 0:
		inTurn = rt.request(p, m)
	case m.GetBody() == nil && m.GetSettled() != 0: // it says no more than that
	default:
		inTurn = rt.notice(p, m)
	}
	if !inTurn {
		rt.counters.OutOfTurn++
	}
}

// resume dispatches the messages that waited for a job.
func (rt *router) resume(p *peer) {
	held := p.hold.messages
	p.hold = hold{}
	for _, m := range held {
		if p.stage < dismissed {
			rt.dispatch(p, m)
		}
	}
}

// notice takes a message that has no number and no answer in Answers.
func (rt *router) notice(p *peer, m *pb.ToHost) (inTurn bool) {
	switch body := m.GetBody().(type) {
	case *pb.ToHost_SnapshotRequest:
		return rt.snapshots.request(p, body.SnapshotRequest)
	case *pb.ToHost_Attention:
		p.away = body.Attention.GetAway()
		if p.playing() {
			p.room.listen(p)
		}
		return true
	case *pb.ToHost_Place:
		return p.playing() && p.room.place(p, body.Place)
	case *pb.ToHost_Vitals:
		if p.playing() {
			p.room.hunt.SetVitals(p.seat, body.Vitals)
		}
		return p.playing()
	case *pb.ToHost_EnemyState:
		return p.playing() && p.room.hunt.SetEnemyState(p.seat, body.EnemyState)
	case *pb.ToHost_JoinData:
		return p.playing() && p.room.hunt.SetJoinData(p.seat, body.JoinData.GetData())
	case *pb.ToHost_Portrait:
		return p.playing() && p.room.setPortrait(p, body.Portrait.GetData())
	case *pb.ToHost_Seed:
		return p.playing() && rt.seeder.receive(p, body.Seed)
	case *pb.ToHost_MatchJoin, *pb.ToHost_MatchSum, *pb.ToHost_MatchState:
		return p.getsTicks() && p.room.matchNotice(p, m)
	case *pb.ToHost_Parcel:
		return (p.match() != nil || p.inLobby()) && p.room.passParcel(p, body.Parcel)
	case *pb.ToHost_Note:
		return p.inLobby() && p.room.setNote(p, body.Note)
	case *pb.ToHost_Standing:
		return !p.isGame() && p.stand(body.Standing)
	case *pb.ToHost_Drops:
		if p.room != nil {
			p.room.traceDrops(p, body.Drops)
		}
		return true
	case *pb.ToHost_Offer:
		rt.offers.receive(p, body.Offer)
		return true
	}
	return false
}
