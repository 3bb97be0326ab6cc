package hub

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// conns is every link, and the one way to send on one or to end it. It keeps slices,
// not maps, wherever the order reaches the network: a simulation must repeat itself exactly.
type conns struct {
	*turn
	config *Config
	encoder

	strangers []*peer // not admitted yet
	admitted  []*peer
	players   map[link.Key]*player
	// dismissed have been told why they end, and are taken out at the end of the turn.
	dismissed []*peer
	// ending were sent away by a hand-over, and may not have heard so yet.
	ending []*peer
	// dropped is why a player's last link was dropped, until they are told.
	dropped map[link.Key]words.Message
}

// player is the links that one account holds.
type player struct {
	launcher, game *peer
	chat           *rate.Limiter
	nextAsk        time.Time // when they may next ask for a seat
}

func (pl *player) slot(role pb.Role) **peer {
	if role == pb.Role_ROLE_GAME {
		return &pl.game
	}
	return &pl.launcher
}

// linksOf returns a player's links, the game's first.
func (c *conns) linksOf(key link.Key) []*peer {
	pl := c.players[key]
	if pl == nil {
		return nil
	}
	return slices.DeleteFunc([]*peer{pl.game, pl.launcher}, func(p *peer) bool { return p == nil })
}

func (c *conns) send(p *peer, m *pb.ToPlayer) { c.sendEncoded(p, c.encode(m)) }

func (c *conns) sendEncoded(p *peer, message []byte) {
	if p.stage < dismissed {
		c.checkSent(p, p.conn.Send(link.Control, nil, message))
	}
}

// leisure is how long news that nobody plays by may wait to share a datagram.
const leisure = 250 * time.Millisecond

func (c *conns) sendWithin(patience time.Duration, p *peer, message []byte) {
	if p.stage < dismissed {
		c.checkSent(p, p.conn.SendWithin(patience, link.Control, nil, message))
	}
}

func (c *conns) checkSent(p *peer, err error) {
	if err != nil && !errors.Is(err, link.ErrClosed) {
		c.overload(p, fellBehind)
	}
}

// broadcast sends every admitted link a message.
func (c *conns) broadcast(m *pb.ToPlayer) {
	message := pb.Encode(m)
	for _, p := range c.admitted {
		c.sendEncoded(p, message)
	}
}

var fellBehind = words.New("dropped.fell_behind")

// overload drops a link that has passed one of its bounds. The player may come
// straight back, and hears the reason then if not now.
func (c *conns) overload(p *peer, reason words.Message) {
	if p.stage == admitted {
		c.dropped[p.account.Key] = reason
		c.config.Log.Warn("dropped a player", "name", p.account.Name(), "reason", reason.String())
	}
	c.dismiss(p, &pb.Refused{Cause: pb.Refused_CAUSE_OVERLOAD, Reason: reason.String(), Retry: true})
}

// dismiss tells a link why it ends. It is safe in the middle of any rule,
// because the peer is only taken out at the end of the turn.
func (c *conns) dismiss(p *peer, why *pb.Refused) {
	if p.stage >= dismissed {
		return
	}
	why.HostBuild, why.HostProtocol = c.config.Build, pb.Protocol
	c.counters.Refused++
	c.end(p, &pb.ToPlayer{Body: &pb.ToPlayer_Refused{Refused: why}})
}

// end is dismiss with any last message. It leaves the encoder alone, whose result a failed send's caller may still be using.
func (c *conns) end(p *peer, last *pb.ToPlayer) {
	if p.stage >= dismissed {
		return
	}
	if p.conn.Send(link.Control, nil, pb.Encode(last)) == nil {
		p.conn.Close()
	} else {
		p.conn.Abort()
	}
	p.stage = dismissed
	c.dismissed = append(c.dismissed, p)
}

func refused(cause pb.Refused_Cause, id string, args ...any) *pb.Refused {
	return &pb.Refused{Cause: cause, Reason: words.New(id, args...).String()}
}
