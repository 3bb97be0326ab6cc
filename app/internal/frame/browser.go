package frame

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/pkg/browser"
)

const (
	// A browser on the same PC sends its headers at once; these free what anything else holds.
	headerTimeout = 10 * time.Second
	idleTimeout   = time.Minute
	// maxHeader leaves room for the cookies that other programs set on 127.0.0.1.
	maxHeader = 64 << 10
	// closeGrace is ample for an answer over loopback, and too short for a player to notice.
	closeGrace = 250 * time.Millisecond
)

// serve answers on listener until stop.
func (f *Frame) serve(listener net.Listener) (failed <-chan error, stop func()) {
	routes := api{launcher: f.config.Launcher, host: f.page.host(), token: f.page.token, live: new(livePage)}
	server := &http.Server{
		Handler:           routes.handler(f.config.Page),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       idleTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeader,
		ErrorLog:          slog.NewLogLogger(f.config.Log.Handler(), slog.LevelWarn),
	}
	result := make(chan error, 1)
	go func() { result <- server.Serve(listener) }()
	return result, func() {
		// The action that ended the launcher still gets its answer.
		grace, cancel := context.WithTimeout(context.Background(), closeGrace)
		defer cancel()
		_ = server.Shutdown(grace) // Close cuts off what is left.
		_ = server.Close()
		// The server closes it only once Serve has begun, and a restart needs the port at once.
		_ = listener.Close()
	}
}

// openBrowser does not wait, because some openers return only when the browser exits.
func (f *Frame) openBrowser() {
	go func() {
		if err := browser.OpenURL(f.page.url()); err != nil {
			f.config.Log.Warn("no browser opened; open the printed address yourself", "cause", err)
		}
	}()
}
