package launcher

import (
	"context"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
)

// tendEvery is quick enough for a progress bar, and for a step to follow the
// one before it unnoticed.
const tendEvery = 100 * time.Millisecond

// errands is what the launcher does unasked during one stay with a host. It
// outlives the sessions that the launcher redials by itself.
type errands struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	// The rest needs Launcher.mu.
	match       BuildMatch // zero while the builds are not known to differ
	redialAt    time.Time
	offerAt     time.Time // zero unless a failed offer is to be repeated
	diagnosing  bool
	diagnosedAt time.Time
	diagnosedIn Phase
	idleSince   time.Time // zero while a restart would interrupt someone
	firewall    desktop.FirewallState
}

func newErrands() *errands {
	ctx, cancel := context.WithCancel(context.Background())
	return &errands{ctx: ctx, cancel: cancel}
}

// start needs Launcher.switching, which the errand itself must never take.
func (e *errands) start(errand func(ctx context.Context)) {
	e.running.Go(func() { errand(e.ctx) })
}

// stop needs Launcher.switching.
func (e *errands) stop() {
	e.cancel()
	e.running.Wait()
}

// tend starts each errand when its time has come.
func (l *Launcher) tend(ctx context.Context) {
	tick := time.NewTicker(tendEvery)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-tick.C:
			if l.tendSession(now) {
				l.restart()
			}
		}
	}
}

func (l *Launcher) tendSession(now time.Time) (restart bool) {
	l.switching.Lock()
	defer l.switching.Unlock()
	status := l.config.builds.Status()
	l.mu.Lock()
	s, stale := l.session, status != l.updater
	l.mu.Unlock()
	if stale {
		l.update(func() { l.updater = status })
	}
	l.tendAdded(s, now)
	if s == nil {
		return false
	}
	l.tendPlay(s)
	if s.server != nil {
		return l.hostMayRestart(s, now)
	}
	l.diagnoseIfStuck(s, now)
	return l.matchBuilds(s, now)
}
