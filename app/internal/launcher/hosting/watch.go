package hosting

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/netserver"
)

const (
	// minWatchRest gathers a crowd's changes into one reading.
	minWatchRest = 50 * time.Millisecond
	// watchRestFactor keeps the readings of a large host to a small share of one core.
	watchRestFactor = 20
	// unsignalledEvery is how soon a change that raises no event is shown.
	unsignalledEvery = 4 * time.Second
)

// reading is what the page shows of this PC's server. Nothing in it changes once it is read.
type reading struct {
	status   netserver.Status
	link     string
	stranded bool
	notices  []string
	// worlds may be stale while no screen shows them.
	worlds []netserver.World
}

// watch reads this PC's server whenever that has changed, on a goroutine of
// its own, so that making a State never waits for the server.
type watch struct {
	server  *netserver.Server
	show    func(reading)
	cancel  context.CancelFunc
	running sync.WaitGroup
	// listed and progress say that a screen shows the worlds, and their progress in a hunt.
	listed, progress atomic.Bool
	wake             chan struct{}

	// mu is held from a reading until it has been shown, so that none follows a later one.
	mu      sync.Mutex
	latest  reading
	stopped bool
}

// watchServer calls show with a first reading before it returns.
func watchServer(server *netserver.Server, show func(reading)) *watch {
	ctx, cancel := context.WithCancel(context.Background())
	w := &watch{server: server, show: show, cancel: cancel, wake: make(chan struct{}, 1)}
	changed := server.Changed()
	w.refresh()
	w.running.Go(func() { w.run(ctx, changed) })
	return w
}

func (w *watch) run(ctx context.Context, changed <-chan struct{}) {
	// The server signals no change to a world's progress.
	unsignalled := time.NewTicker(unsignalledEvery)
	defer unsignalled.Stop()
	for {
		var withWorlds bool
		select {
		case <-ctx.Done():
			return
		case <-changed:
			changed, withWorlds = w.server.Changed(), w.listed.Load()
		case <-w.wake:
			withWorlds = true
		case <-unsignalled.C:
			withWorlds = w.progress.Load()
		}
		began := time.Now()
		w.read(withWorlds)
		if !timing.Sleep(ctx, max(minWatchRest, watchRestFactor*time.Since(began))) {
			return
		}
	}
}

// showWorlds says how much of the worlds a screen shows. The rest is not read,
// since listing them takes a turn from the relay. It never blocks.
func (w *watch) showWorlds(listed, progress bool) {
	w.progress.Store(progress)
	if !w.listed.Swap(listed) && listed {
		w.stir()
	}
}

// stir asks for a reading, and never blocks.
func (w *watch) stir() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// refresh shows a reading at once, so that the state after an action has its effect.
func (w *watch) refresh() {
	w.read(true)
}

func (w *watch) read(withWorlds bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return
	}
	w.latest.status, w.latest.link, w.latest.notices = w.server.Status(), w.server.Link().String(), w.server.Notices()
	w.latest.stranded = w.server.Stranded()
	if withWorlds {
		w.latest.worlds = w.server.Worlds()
	}
	w.show(w.latest)
}

// stop returns once the last reading has been shown.
func (w *watch) stop() {
	w.cancel()
	w.running.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
}
