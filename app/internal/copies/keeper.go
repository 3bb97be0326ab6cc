// Package copies is a member's side of a world that travels. While a launcher is
// with a host, a Keeper puts each of the team's worlds on this PC's shelf as it
// changes, and offers the host what the shelf holds.
//
// The host decides what an offer is worth. This side decides whom to trust: see
// roster.go.
package copies

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/shelf"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	// keepEvery is how far a copy is behind the hunt.
	keepEvery = 500 * time.Millisecond
	// idleEvery is for safety: between hunts, an event announces each change.
	idleEvery = 10 * time.Second
	// restFactor keeps a very large world, or a slow disk, from taking the game's time.
	restFactor = 4
)

// Keeper serves one client. Its other methods are safe beside Run.
type Keeper struct {
	client *coop.Client
	dir    string
	self   link.Key
	log    *slog.Logger
	wake   chan struct{}

	mu      sync.Mutex
	links   int    // counts connections
	seated  uint64 // the team that this connection last seated us in
	left    []uint64
	awaited map[coop.Request]func(*coop.Done)
	answers []func()
	problem string
	// families has the family of each world that this host has given.
	families map[uint64]uint64

	// The rest belongs to Run.
	visit    visit
	fetching bool
	liveDue  time.Time
}

// visit is what is known on one connection. The next may meet a host that has lost or gained anything.
type visit struct {
	link    int
	host    link.Key
	rosters rosters // as they were on arrival
	unsent  []shelf.Copy
	refused []shelf.Copy
	// standing is the team's when the refused were last tried.
	standing standing
	// offerAt is when a host that was busy is tried again, or zero.
	offerAt time.Time
	kept    map[uint64]stamp
	live    stamp
	// A refusal puts off the next fetch, and a failing disk all keeping.
	fetchAt, retryAt time.Time
}

// New returns a keeper for the data folder dir.
func New(client *coop.Client, dir string, self link.Key, log *slog.Logger) *Keeper {
	return &Keeper{
		client: client, dir: dir, self: self, log: log,
		wake: make(chan struct{}, 1), awaited: map[coop.Request]func(*coop.Done){}, families: map[uint64]uint64{},
	}
}

// Handle takes each of the client's events as it is polled. It never waits for the disk.
func (k *Keeper) Handle(event coop.Event) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch event := event.(type) {
	case *coop.Connected:
		k.links, k.seated = k.links+1, 0
	case *coop.TeamChanged:
		team, _ := k.client.Team()
		if k.seated != 0 && k.seated != team.ID {
			k.left = append(k.left, k.seated)
		}
		k.seated = team.ID
	case *coop.Done:
		then, awaited := k.awaited[event.Request]
		if !awaited {
			return
		}
		delete(k.awaited, event.Request)
		k.answers = append(k.answers, func() { then(event) })
	case *coop.WorldLoaded:
	default:
		return
	}
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// Problem says why this PC has no current copy, or is empty.
func (k *Keeper) Problem() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.problem
}

// Run works until ctx ends, and then keeps the world as it last stood.
func (k *Keeper) Run(ctx context.Context) {
	timer := time.NewTimer(idleEvery)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			k.step(true)
			return
		case <-k.wake:
		case <-timer.C:
		}
		began := time.Now()
		k.step(false)
		timer.Reset(k.pause(began))
	}
}

// pause is short in a hunt, and while a step that began then may have put something off.
func (k *Keeper) pause(began time.Time) time.Duration {
	team, _ := k.client.Team()
	v := &k.visit
	if team.Hunting || !v.offerAt.IsZero() || slices.ContainsFunc([]time.Time{v.retryAt, v.fetchAt, k.liveDue}, began.Before) {
		return keepEvery / 2
	}
	return idleEvery
}

func (k *Keeper) step(last bool) {
	k.mu.Lock()
	links, seated, left, answers := k.links, k.seated, k.left, k.answers
	k.left, k.answers = nil, nil
	k.mu.Unlock()

	if links == 0 || links != k.visit.link && !k.arrive(links) {
		k.fetching = false
		return
	}
	for _, answer := range answers {
		answer()
	}
	for _, team := range left {
		k.giveUpSeat(team)
	}
	team, _ := k.client.Team()
	if team.ID != seated {
		team = coop.Team{} // it is the last connection's
	}
	if !last {
		k.offer(team)
	}
	switch {
	case team.ID == 0:
		k.report("")
	case !k.trusts(team.ID):
		k.report(problemFormerHost)
	case last:
		k.keepLive(team)
	case time.Now().After(k.visit.retryAt):
		if time.Now().After(k.liveDue) {
			k.keepLive(team)
		}
		k.fetchNext(team)
	}
}

// arrive reads the shelf, without which nobody can be trusted.
func (k *Keeper) arrive(links int) bool {
	copies, err := shelf.List(k.dir)
	if err != nil {
		k.fail(err)
		return false
	}
	k.visit = visit{link: links, host: k.client.Status().HostKey, rosters: rostersOf(copies), kept: map[uint64]stamp{}}
	// This PC's own server read the shelf when it started.
	if k.visit.host != k.self {
		k.visit.unsent = latestFirst(copies)
	}
	return true
}

// ask sends under the lock, so that no answer comes before it is awaited. Run calls then.
func (k *Keeper) ask(send func() coop.Request, then func(*coop.Done)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.awaited[send()] = then
}

func (k *Keeper) report(problem string) (news bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	news, k.problem = k.problem != problem, problem
	return news
}
