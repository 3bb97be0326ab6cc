package launcher

import (
	"slices"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// MayClose reports whether closing would disconnect nobody else. If it would,
// the page now asks the player, and Quit tells of a yes.
func (l *Launcher) MayClose() bool {
	current := l.current()
	select {
	case <-l.quit:
		return true
	default:
	}
	if current == nil || !current.hasGuests() {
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

// hasGuests reports whether this PC hosts anyone but its own player.
func (s *session) hasGuests() bool {
	self := s.client.Status().Self
	return s.server != nil && slices.ContainsFunc(s.client.Players(), func(p coop.Player) bool { return p.Key != self })
}
