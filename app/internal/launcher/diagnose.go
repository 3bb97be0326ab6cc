package launcher

import (
	"context"
	"time"

	"github.com/lamplight-coop/lamplight/app/internal/desktop"
	"github.com/lamplight-coop/lamplight/app/internal/doctor"
)

// diagnoseEvery lets the advice follow what the player has put right meanwhile.
const diagnoseEvery = 15 * time.Second

// finding is the doctor's last report, and where it was saved, if it was.
type finding struct {
	report doctor.Report
	saved  string
}

// diagnoseIfStuck asks the doctor about a refusal once, and about a silence for
// as long as it lasts. It needs l.switching.
func (l *Launcher) diagnoseIfStuck(s *session, now time.Time) {
	e, phase := s.errands, s.phase()
	l.mu.Lock()
	defer l.mu.Unlock()
	stuck := phase == PhaseUnanswered || phase == PhaseRefused && e.match.Step != StepWaiting
	due := phase != e.diagnosedIn || phase == PhaseUnanswered && now.Sub(e.diagnosedAt) > diagnoseEvery
	if !stuck || !due || e.diagnosing {
		return
	}
	if phase != e.diagnosedIn {
		l.finding = nil
	}
	e.diagnosing, e.diagnosedIn = true, phase
	config := l.doctorConfig()
	config.Host, config.HostKey, config.Refused = s.target.where, s.target.key, s.refused()
	e.start(func(ctx context.Context) {
		report := doctor.Diagnose(ctx, config)
		l.update(func() {
			e.diagnosing, e.diagnosedAt = false, time.Now()
			if ctx.Err() == nil {
				l.note(report)
			}
		})
	})
}

// checkThisPC is for a player whose list stays empty.
func (l *Launcher) checkThisPC(ctx context.Context) error {
	l.update(func() { l.finding = nil })
	report := doctor.Diagnose(ctx, l.doctorConfig())
	l.update(func() {
		if l.session == nil && ctx.Err() == nil {
			l.note(report)
		}
	})
	return nil
}

// note needs l.mu. A saved report stays on offer while its cause holds.
func (l *Launcher) note(report doctor.Report) {
	if l.finding == nil || l.finding.report.Cause != report.Cause {
		l.finding = &finding{}
	}
	l.finding.report = report
}

func (l *Launcher) doctorConfig() doctor.Config {
	return doctor.Config{Home: l.config.Home, Listen: l.config.Listen, Build: l.config.Build}
}

func (l *Launcher) saveReport() (err error) {
	l.update(func() {
		if l.finding == nil {
			err = errNoReport
			return
		}
		l.finding.saved, err = doctor.Save(l.config.Home.Dir(), l.finding.report)
	})
	return err
}

func (l *Launcher) showReport() error {
	l.mu.Lock()
	view := l.finding.view()
	l.mu.Unlock()
	if view == nil || view.Saved == "" {
		return errNoReport
	}
	return desktop.Reveal(view.Saved)
}

func (f *finding) view() *Diagnosis {
	if f == nil {
		return nil
	}
	return &Diagnosis{Cause: string(f.report.Cause), Summary: f.report.Summary, NextStep: f.report.NextStep, Saved: f.saved}
}
