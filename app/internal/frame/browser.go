package frame

import (
	"context"
	"fmt"
	"log/slog"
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

// runBrowser serves the page on a loopback port until ctx ends.
func (f *Frame) runBrowser(ctx context.Context) error {
	config := f.config
	listener, page, resumed, err := listen(config.Resume)
	if err != nil {
		return fmt.Errorf("show the launcher: %w", err)
	}
	// The server closes it only once Serve has begun, and a restart needs the port at once.
	defer listener.Close()
	routes := api{launcher: config.Launcher, host: page.host(), token: page.token}
	server := &http.Server{
		Handler:           routes.handler(config.Page),
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeader,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	fmt.Fprintln(config.Out, page.url())
	open := func() {
		// Some openers return only when the browser exits.
		go func() {
			if err := browser.OpenURL(page.url()); err != nil {
				config.Log.Warn("no browser opened; open the printed address yourself", "cause", err)
			}
		}()
	}
	if !config.NoOpen && !resumed && HasDisplay() {
		open()
	}
	f.markShown(page, open)
	select {
	case <-ctx.Done():
		// The action that ended the launcher still gets its answer.
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeGrace)
		defer cancel()
		_ = server.Shutdown(grace) // Close cuts off what is left.
		return nil
	case err := <-failed:
		return fmt.Errorf("show the launcher: %w", err)
	}
}
