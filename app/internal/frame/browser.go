package frame

import (
	"context"
	"crypto/rand"
	"fmt"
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
)

// runBrowser serves the page on a loopback port until ctx ends.
func runBrowser(ctx context.Context, config Config) error {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("show the launcher: %w", err)
	}
	routes := api{launcher: config.Launcher, host: listener.Addr().String(), token: rand.Text()}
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

	// A browser sends the fragment to no server, so the token stays out of Referer headers.
	url := "http://" + routes.host + "/#token=" + routes.token
	fmt.Fprintln(config.Out, url)
	if !config.NoOpen && hasDisplay() {
		// Some openers return only when the browser exits.
		go func() {
			if err := browser.OpenURL(url); err != nil {
				config.Log.Warn("no browser opened; open the printed address yourself", "cause", err)
			}
		}()
	}
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return fmt.Errorf("show the launcher: %w", err)
	}
}
