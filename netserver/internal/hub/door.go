package hub

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// helloTimeout ends a link that never says who it is.
	helloTimeout = 10 * time.Second
	// knockTimeout gives a host time to come back to the PC.
	knockTimeout = 10 * time.Minute

	// A stranger can make keys for free, so knocks are limited by address, and
	// in all to what a host could read.
	maxKnocks        = 32
	maxKnocksPerIP   = 8
	knockEvery       = 2 * time.Second
	maxKnockSources  = 1024
	declinedFor      = time.Minute
	maxDeclinedCount = 256
)

// door keeps the strangers who wait for a keeper to let them in.
type door struct {
	core
	// pace limits how fast each address may knock.
	pace     map[[16]byte]*rate.Limiter
	declined []declined
	told     []*peer // the knocks that the keepers last heard of
}

type declined struct {
	key   link.Key
	until time.Time
}

// keeper reports whether a player answers knocks.
func (d *door) keeper(key link.Key) bool {
	return key == d.config.Identity.Public || d.lobby.Accounts.Get(key).Keeper()
}

func (d *door) knocking() []*peer {
	return slices.DeleteFunc(slices.Clone(d.conns.strangers), func(p *peer) bool { return p.stage != knocking })
}

// listed is knocking without those who have stopped answering.
func (d *door) listed() []*peer {
	return slices.DeleteFunc(d.knocking(), func(p *peer) bool { return p.silent(d.now) })
}

// knock makes a new player wait for a keeper's answer.
func (d *door) knock(p *peer) {
	key, ip := p.conn.PeerKey(), addrgroup.Of(p.conn.Addr().Addr())
	if at := slices.IndexFunc(d.declined, func(no declined) bool { return no.key == key && d.now.Before(no.until) }); at >= 0 {
		d.conns.dismiss(p, notLetIn(d.declined[at].until.Sub(d.now)))
		return
	}
	waiting, fromHere := d.knocking(), 0
	for _, other := range waiting {
		if other.conn.PeerKey() == key && other.role == p.role {
			d.conns.dismiss(other, replaced(p.role))
		} else if addrgroup.Of(other.conn.Addr().Addr()) == ip {
			fromHere++
		}
	}
	if len(waiting) >= maxKnocks || fromHere >= maxKnocksPerIP || !d.allow(ip.As16()) {
		d.conns.dismiss(p, refused(pb.Refused_CAUSE_FULL, "join.too_many_knocks"))
		return
	}
	p.stage, p.since = knocking, d.now
	d.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Knocking{Knocking: &pb.Knocking{HostName: d.config.Name}}})
	d.config.Log.Info("a player is knocking", "name", p.name(), "code", invite.KnockCode(d.config.Identity.Public, key))
	d.tellKnocks()
}

func (d *door) allow(ip [16]byte) bool {
	limiter := d.pace[ip]
	if limiter == nil {
		if len(d.pace) >= maxKnockSources {
			clear(d.pace)
		}
		limiter = rate.NewLimiter(rate.Every(knockEvery), maxKnocksPerIP)
		d.pace[ip] = limiter
	}
	return limiter.AllowN(d.now, 1)
}

// waiting returns the links that a player is knocking with.
func (d *door) waiting(key link.Key) []*peer {
	return slices.DeleteFunc(d.knocking(), func(p *peer) bool { return p.conn.PeerKey() != key })
}

// decline turns a waiting player away, and for a while does so without asking again.
func (d *door) decline(key link.Key) {
	for _, p := range d.waiting(key) {
		d.conns.dismiss(p, notLetIn(declinedFor))
	}
	d.declined = append(d.declined[max(0, len(d.declined)+1-maxDeclinedCount):], declined{key, d.now.Add(declinedFor)})
	d.tellKnocks()
}

func (d *door) knocks() *pb.ToPlayer {
	list := &pb.Knocks{Keeper: true}
	listed := map[link.Key]bool{}
	for _, p := range d.listed() {
		if key := p.conn.PeerKey(); !listed[key] {
			listed[key] = true
			list.Waiting = append(list.Waiting, &pb.Player{Key: key[:], Name: p.name()})
		}
	}
	return &pb.ToPlayer{Body: &pb.ToPlayer_Knocks{Knocks: list}}
}

// tellKnocks sends the keepers the list if it has changed.
func (d *door) tellKnocks() {
	waiting := d.listed()
	if slices.Equal(waiting, d.told) {
		return
	}
	d.told = waiting
	d.version++
	message := pb.Encode(d.knocks())
	for _, p := range d.conns.admitted {
		if d.keeper(p.account.Key) {
			d.conns.sendEncoded(p, message)
		}
	}
}

// sweep ends the links that have waited too long.
func (d *door) sweep() {
	for _, p := range d.conns.strangers {
		switch waited := d.now.Sub(p.since); {
		case p.stage == greeting && waited >= helloTimeout:
			d.conns.dismiss(p, &pb.Refused{Cause: pb.Refused_CAUSE_BAD_HELLO, Reason: words.New("join.too_slow").String(), Retry: true})
		case p.stage == knocking && waited >= knockTimeout:
			d.conns.dismiss(p, refused(pb.Refused_CAUSE_NOT_LET_IN, "join.not_answered"))
		}
	}
	if len(d.conns.strangers) > 0 {
		d.tellKnocks()
		d.sweepWithin(time.Second)
	}
}

func notLetIn(wait time.Duration) *pb.Refused {
	return refused(pb.Refused_CAUSE_NOT_LET_IN, "join.not_let_in", "count", secondsIn(wait))
}
