package launcher

// MayClose reports whether closing would interrupt nobody. If it would, the
// page now asks the player, and Quit tells of a yes.
func (l *Launcher) MayClose() bool {
	select {
	case <-l.quit:
		return true
	default:
	}
	if current := l.current(); current == nil || !current.busy(l.crew) {
		return true
	}
	l.update(func() { l.askingToQuit = true })
	return false
}

// Quit is closed once the player has chosen to quit.
func (l *Launcher) Quit() <-chan struct{} {
	return l.quit
}

// Suspend makes the Close that follows a pause: the next start returns to the
// same host, or hosts again.
func (l *Launcher) Suspend() {
	l.switching.Lock()
	defer l.switching.Unlock()
	l.suspended = true
}

// Close leaves the host, and stops hosting and searching.
func (l *Launcher) Close() error {
	l.stopBackground()
	l.background.Wait()
	l.switching.Lock()
	defer l.switching.Unlock()
	if l.closed {
		return nil
	}
	l.closed = true
	l.feed.close()
	if l.suspended {
		l.saveResume(resumeOf(l.current()))
	} else {
		l.forgetResume()
	}
	return l.endSession()
}

func (l *Launcher) requestQuit(confirmed bool) {
	if confirmed || l.MayClose() {
		l.quitOnce.Do(func() { close(l.quit) })
	}
}
