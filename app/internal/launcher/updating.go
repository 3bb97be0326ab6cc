package launcher

import (
	"context"
	"net/http"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/update"
	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

const (
	// redialEvery is how soon a newer guest notices that the host has caught up.
	redialEvery = 2 * time.Second
	// offerEvery spares a host that cannot take this build a stream of uploads.
	offerEvery = time.Minute
	// idleBeforeRestart gives friends time to return to a host that has just resumed.
	idleBeforeRestart = 2 * time.Second
)

// updater is what the launcher needs of an *update.Updater.
type updater interface {
	Status() update.Status
	Handler() http.Handler
	FollowFeed(ctx context.Context)
	CheckFeed()
	FromHost(ctx context.Context, host netip.AddrPort, build string) error
	OfferTo(ctx context.Context, host netip.AddrPort) error
}

// matchBuilds takes a guest who was refused for their build one step towards
// the lobby. It needs l.switching. Restarting a guest's launcher interrupts no
// hunt, because the game has a link of its own.
func (l *Launcher) matchBuilds(s *session, now time.Time) (restart bool) {
	e, phase := s.errands, s.phase()
	if phase == PhaseConnecting {
		return false
	}
	l.mu.Lock()
	match, redialAt, offerAt := e.match, e.redialAt, e.offerAt
	l.mu.Unlock()

	refusal := s.refused()
	order, ordered := 0, false
	if refusal != nil && refusal.Cause == coop.CauseBuild {
		order, ordered = build.Compare(l.config.Build, refusal.HostBuild)
	}
	switch {
	case !ordered || order == 0:
		if match.Step != "" {
			l.update(func() { e.match = BuildMatch{} })
		}
	case match.Step == StepRestarting:
		return true
	case match.Step == StepFetching || match.Step == StepOffering:
	case order < 0 && match.HostBuild != refusal.HostBuild:
		l.fetch(s, refusal.HostBuild)
	case order < 0:
	case match.HostBuild != refusal.HostBuild || !offerAt.IsZero() && now.After(offerAt):
		l.offer(s, refusal.HostBuild)
	case now.After(redialAt):
		l.update(func() { e.redialAt = now.Add(redialEvery) })
		if err := l.redial(s, e); err != nil {
			l.config.Log.Warn("cannot try the host again", "error", err)
		}
	}
	return false
}

func (l *Launcher) fetch(s *session, hostBuild string) {
	e, host := s.errands, s.client.Status().HostAddr
	l.update(func() { e.match = BuildMatch{Step: StepFetching, HostBuild: hostBuild} })
	e.start(func(ctx context.Context) {
		err := l.config.builds.FromHost(ctx, host, hostBuild)
		l.update(func() {
			e.match.Step = StepRestarting
			if err != nil {
				e.match.Step, e.match.Problem = StepFailed, sentence(err).Error()
			}
		})
	})
}

// offer ends in waiting even if it fails, since the host may update another way.
func (l *Launcher) offer(s *session, hostBuild string) {
	e, host := s.errands, s.client.Status().HostAddr
	l.update(func() { e.match, e.offerAt = BuildMatch{Step: StepOffering, HostBuild: hostBuild}, time.Time{} })
	e.start(func(ctx context.Context) {
		err := l.config.builds.OfferTo(ctx, host)
		l.update(func() {
			e.match.Step, e.redialAt = StepWaiting, time.Now().Add(redialEvery)
			if err != nil {
				e.match.Problem, e.offerAt = sentence(err).Error(), time.Now().Add(offerEvery)
			}
		})
	})
}

// hostMayRestart reports whether a build is staged, and the host has been alone
// and out of any hunt for a while.
func (l *Launcher) hostMayRestart(s *session, now time.Time) bool {
	idle := l.config.builds.Status().Phase == update.PhaseReady && !s.busy(l.crew)
	l.mu.Lock()
	defer l.mu.Unlock()
	e := s.errands
	if !idle {
		e.idleSince = time.Time{}
	} else if e.idleSince.IsZero() {
		e.idleSince = now
	}
	return idle && now.Sub(e.idleSince) >= idleBeforeRestart
}

// updateNow is the click that may interrupt others.
func (l *Launcher) updateNow() error {
	if l.config.builds.Status().Phase != update.PhaseReady {
		return errNoBuildReady
	}
	l.restart()
	return nil
}

// restart asks for the staged build, once.
func (l *Launcher) restart() {
	l.restartOnce.Do(func() {
		l.update(func() { l.restarting = true })
		l.config.Restart()
	})
}

// updateView needs l.mu.
func (l *Launcher) updateView() Update {
	status := l.updater
	view := Update{Enabled: status.Enabled, Problem: status.Problem, Restarting: l.restarting}
	if status.Phase == update.PhaseReady {
		view.Ready = status.Build
	}
	if status.Phase == update.PhaseFetching && status.Total > 0 {
		view.Percent = int(min(100, 100*status.Done/status.Total))
	}
	return view
}
