package launcher

import (
	"context"
	"time"
)

// finding is the doctor's last report. No doctor is asked yet.
type finding struct{}

func (l *Launcher) diagnoseIfStuck(*session, time.Time) {}
func (l *Launcher) checkThisPC(context.Context) error   { return errNoReport }
func (l *Launcher) saveReport() error                   { return errNoReport }
func (l *Launcher) showReport() error                   { return errNoReport }
func (f *finding) view() *Diagnosis                     { return nil }
