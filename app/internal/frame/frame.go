// Package frame shows the launcher's page: in a window when the build has one
// (the desktop tag), and otherwise in the player's browser.
//
// A frame knows nothing about the launcher. It carries the whole state to the
// page as JSON, and actions back as JSON, so both frames show the same page.
package frame

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
)

// maxAction is ample for the largest action, a pasted chat message with a link in it.
const maxAction = 64 << 10

var (
	errNoWindow = errors.New("no window can be opened")
	errTooLong  = errors.New("that text is too long; paste only the link or the name")
)

// Launcher is what a frame shows.
type Launcher interface {
	// Watch sends the whole state as JSON, at once and on each change, until ctx ends.
	Watch(ctx context.Context) <-chan []byte
	// Do carries out an action. Its error is worded for the player.
	Do(ctx context.Context, action []byte) error
}

// Config says what to show, and how.
type Config struct {
	Launcher Launcher
	// Page holds index.html and its assets.
	Page fs.FS
	// Browser chooses the browser even where a window could open.
	Browser bool
	// NoOpen serves the page for a browser and opens nothing.
	NoOpen bool
	// Out receives the page's URL, as one line, when it is served for a browser.
	Out io.Writer
	Log *slog.Logger
}

// Run shows the page until ctx ends or the player closes the window. It must be
// called on the main goroutine, which the window's toolkit needs.
func Run(ctx context.Context, config Config) error {
	if !config.Browser && !config.NoOpen && hasDisplay() {
		if err := runWindow(ctx, config); !errors.Is(err, errNoWindow) {
			return err
		}
	}
	return runBrowser(ctx, config)
}

func hasDisplay() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
