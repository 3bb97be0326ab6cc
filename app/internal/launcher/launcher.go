// Package launcher is the launcher without its frame: one State that the page
// shows, and the Actions that the page sends. A window or a browser carries
// both as JSON, through Watch and Do.
//
// The launcher holds no rules of the lobby. It joins a host through the public
// SDK like any game, also when it runs that host itself, and State is a
// projection of what the SDK and discovery know, made afresh on each change.
//
// To add an action, give it a field in Action and a case in perform. After any
// change to the state or the actions, run go generate for the page's types.
package launcher

//go:generate go run ./internal/tsgen ../../../frontend/src/lib/types.gen.ts state.go state_hunt.go action.go

import (
	"cmp"
	"context"
	"log/slog"
	"sync"

	"github.com/lamplight-coop/lamplight/proto/build"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
	"github.com/lamplight-coop/lamplight/sdk/home"
)

// Config is what a launcher starts from. Only Home is required.
type Config struct {
	// Home is the data folder. The caller holds its lock.
	Home *home.Folder
	// Name replaces the saved name.
	Name string
	// Listen is the ADDRESS:PORT to host on. It also limits discovery.
	Listen string
	// Build defaults to the running build.
	Build string
	// Link is joined as soon as the player has a name.
	Link string
	// Restart is called when a staged build should start now. It must not block.
	Restart func()
	Log     *slog.Logger
}

// Launcher is one player's launcher. Its methods are safe for concurrent use.
type Launcher struct {
	config        Config
	feed          feed
	stopSearching context.CancelFunc
	searching     sync.WaitGroup
	quit          chan struct{}

	// switching is held while a session starts or ends, which can wait for the
	// disk. It is taken before mu, and guards the fields beside it.
	switching sync.Mutex
	closed    bool
	suspended bool
	startLink string

	mu           sync.Mutex
	name         string
	hosts        []discovery.Host
	problem      string
	session      *session
	askingToQuit bool
}

// New starts a launcher, which looks for hosts until it is closed.
func New(config Config) (*Launcher, error) {
	config.Build = cmp.Or(config.Build, build.Name())
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.Name != "" {
		if err := config.Home.SetName(config.Name); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	l := &Launcher{config: config, stopSearching: cancel, startLink: config.Link, name: config.Home.Name(), quit: make(chan struct{})}
	l.publish()
	l.searching.Go(func() {
		for hosts := range discovery.Watch(ctx, discovery.Options{Listen: config.Listen, Log: config.Log}) {
			l.update(func() { l.hosts = hosts })
		}
	})
	if config.Home.Name() != "" {
		l.joinStartLink()
	}
	return l, nil
}

// Watch sends the State as JSON: at once, and then on each change. A slow reader
// gets only the newest, and misses no portrait that it names.
// The channel closes with ctx or the launcher.
func (l *Launcher) Watch(ctx context.Context) <-chan []byte {
	return l.feed.watch(ctx)
}

// Close leaves the host, and stops hosting and searching.
func (l *Launcher) Close() error {
	l.switching.Lock()
	defer l.switching.Unlock()
	l.closed = true
	l.stopSearching()
	l.searching.Wait()
	l.feed.close()
	return l.endSession()
}

// update makes a change under the lock, and publishes the state that follows.
func (l *Launcher) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	l.feed.publish(l.state())
}

func (l *Launcher) publish() {
	l.update(func() {})
}

func (l *Launcher) current() *session {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.session
}
