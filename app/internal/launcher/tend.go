package launcher

import (
	"context"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
	"github.com/lamplight-coop/lamplight/app/internal/update"
)

const (
	// tendEvery is quick enough for a progress bar, and for a step to follow the
	// one before it unnoticed.
	tendEvery = 100 * time.Millisecond
	// restFor is how late a launcher at rest may notice what raises no event: a new
	// build, or a program's file. In a session it is the refresh that wakes it.
	restFor = 2 * refreshEvery
)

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

// tend starts each errand when its time has come. It keeps a steady pace while
// anything is under way, and otherwise sleeps until it is stirred.
func (l *Launcher) tend(ctx context.Context) {
	timer := time.NewTimer(tendEvery)
	defer timer.Stop()
	var stirred <-chan struct{} // nil unless at rest
	for {
		select {
		case <-ctx.Done():
			return
		case <-stirred:
		case <-timer.C:
		}
		if l.tendSession(time.Now()) {
			l.restart()
		}
		if l.atRest() {
			stirred = l.stirred
			if timer.Stop(); l.current() == nil {
				timer.Reset(restFor)
			}
		} else {
			stirred = nil
			timer.Reset(tendEvery)
		}
	}
}

// stir follows each action and each change. It never blocks.
func (l *Launcher) stir() { nudge(l.stirred) }

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// atRest reports that no errand waits for the clock, or for something that does not stir.
func (l *Launcher) atRest() bool {
	l.switching.Lock()
	defer l.switching.Unlock()
	if l.config.builds.Status().Phase == update.PhaseFetching {
		return false
	}
	s := l.current()
	return s == nil || s.phase() == PhaseConnected && !l.hunting && !l.crew.Seating()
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
