package frame

import "context"

// Bridge is what the page calls in a window, as window.go.frame.Bridge. Every
// exported method is open to the page.
type Bridge struct {
	// Wails passes a bound method no context.
	ctx      context.Context
	launcher Launcher
	pick     func(title string, folder bool) (string, error)
}

// Pick shows the system's dialog for a file or a folder. It returns "" if the player cancels.
func (b *Bridge) Pick(title string, folder bool) (string, error) {
	return b.pick(title, folder)
}

// Do carries out an action, given as JSON.
func (b *Bridge) Do(action string) error {
	if len(action) > limitFor(action) {
		return errTooLong
	}
	return b.launcher.Do(b.ctx, []byte(action))
}

// Exchange gives the game on screen its controls and returns what to draw, both as JSON.
func (b *Bridge) Exchange(input string) (string, error) {
	if len(input) > maxInput {
		return "", errLongInput
	}
	frame, err := b.launcher.Exchange([]byte(input))
	return string(frame), err
}

// State returns the present state as JSON. Later ones come as "state" events.
func (b *Bridge) State() string {
	ctx, cancel := context.WithCancel(b.ctx)
	defer cancel()
	return string(<-b.launcher.Watch(ctx))
}
