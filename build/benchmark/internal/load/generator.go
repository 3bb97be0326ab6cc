package load

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	frameRate = 30
	frameTime = time.Second / frameRate
	// The generator sleeps until the next frame is due, within these bounds. The
	// shorter is so how coarsely the frames of a crowd are bunched.
	shortestNap = 100 * time.Microsecond
	longestNap  = time.Millisecond
	// joinEvery keeps below the rate at which a host takes handshakes.
	joinEvery = time.Second / 600
	// patience bounds each wait for the host.
	patience = time.Minute
	// warmUp is played before anything is measured.
	warmUp = 2 * time.Second
)

var errTimeout = errors.New("the host did not get there within a minute")

// generator drives every client of one host, from the goroutine that calls it.
type generator struct {
	host   *host
	socket *socket
	rules  *coop.Profile
	random *rand.Rand
	now    time.Time
	lean   bool // as in Options

	clients []*client
	// dues has each client's next work, counted from began. It is apart from them because every pass reads it all.
	dues     []time.Duration
	began    time.Time
	byAddr   map[[4]byte]*client
	made     int
	nextJoin time.Time
	teams    []*team
	shapers  []*shaper
	// eachPass is a scenario's own work. It reports whether it has more at once.
	eachPass func() (busy bool)

	// late is how long after their time the games' frames ran.
	late delays
	err  error
}

func newGenerator(h *host) (*generator, error) {
	rules, err := coop.LoadProfile("bloodborne")
	if err != nil {
		return nil, err
	}
	s, err := openSocket(h.addr)
	if err != nil {
		return nil, err
	}
	return &generator{
		host: h, socket: s, rules: rules, random: rand.New(rand.NewPCG(1, 1)), now: time.Now(), began: time.Now(), byAddr: map[[4]byte]*client{},
	}, nil
}

// withHost runs a measurement against a new `lamplight serve` on loopback, with
// the host on one core and the generator on another.
func withHost(ctx context.Context, o Options, measure func(*generator) error) error {
	core, unpin, err := pin()
	if err != nil {
		return err
	}
	defer unpin()
	defer reserveHeap(cmp.Or(o.heap, teamsHeap))()
	h, err := serve(ctx, []string{"taskset", "--cpu-list", core, o.Server}, "--listen", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer h.stop()
	g, err := newGenerator(h)
	if err != nil {
		return err
	}
	defer g.socket.close()
	g.lean = o.lean
	return h.explain(measure(g))
}

// pass does all that is due, and naps.
func (g *generator) pass() {
	// One batch only, so that frames leave on time. What waits has the kernel's stamp, and is timed the same.
	g.now = time.Now()
	busy := g.socket.receive(g.arrive)
	for _, s := range g.shapers {
		s.release(g.now)
	}
	g.now = time.Now()
	now := g.since(g.now)
	wake := now + longestNap
	for i, due := range g.dues {
		if due <= now {
			g.clients[i].tend()
		}
		wake = min(wake, g.dues[i])
	}
	if g.eachPass != nil && g.eachPass() {
		busy = true
	}
	g.socket.flush()
	if !busy {
		_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(max(wake-g.since(time.Now()), shortestNap)))), nil) // waking early is harmless
	}
}

func (g *generator) since(at time.Time) time.Duration { return at.Sub(g.began) }

func (g *generator) arrive(to [4]byte, arrived time.Time, datagram []byte) {
	c := g.byAddr[to]
	if c == nil || c.deaf {
		return
	}
	if c.bytesDown += len(datagram) + headerBytes; c.down != nil {
		c.down.take(arrived, datagram)
	} else {
		c.receive(arrived, datagram)
	}
}

func (g *generator) remove(c *client) {
	c.sdk.Close()
	delete(g.byAddr, c.addr)
	last := len(g.clients) - 1
	g.clients[c.index], g.dues[c.index], g.clients[last].index = g.clients[last], g.dues[last], c.index
	g.clients, g.dues, c.index = g.clients[:last], g.dues[:last], -1
}

func (g *generator) runFor(ctx context.Context, d time.Duration) error {
	for end := time.Now().Add(d); g.err == nil && ctx.Err() == nil && time.Now().Before(end); {
		g.pass()
	}
	return errors.Join(g.err, ctx.Err())
}

func (g *generator) runUntil(ctx context.Context, done func() bool) error {
	for end := time.Now().Add(patience); !done(); {
		if time.Now().After(end) {
			return errTimeout
		}
		if err := g.runFor(ctx, frameTime); err != nil {
			return err
		}
	}
	return nil
}

// begin waits until every team stands on its map, and lets them play.
func (g *generator) begin(ctx context.Context) error {
	err := g.runUntil(ctx, func() bool { return !slices.ContainsFunc(g.teams, func(t *team) bool { return !t.gathered() }) })
	if err != nil {
		return err
	}
	for _, t := range g.teams {
		t.playing = true
	}
	return g.runFor(ctx, warmUp)
}

// end stops play, and gives what is on its way five seconds to arrive.
func (g *generator) end(ctx context.Context, counts *tally) error {
	for _, t := range g.teams {
		t.playing = false
	}
	limit := time.Now().Add(5 * time.Second)
	return g.runUntil(ctx, func() bool { return counts.lost() == 0 && counts.unanswered == 0 || g.now.After(limit) })
}
