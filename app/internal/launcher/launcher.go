// Package launcher holds the launcher's state and carries out its actions.
package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/lamplight-coop/lamplight/sdk/home"
)

// Config is what a launcher starts from. Only Home is required.
type Config struct {
	Home   *home.Folder
	Name   string
	Listen string
	Build  string
	Link   string
	Log    *slog.Logger
}

// Launcher is one player's launcher.
type Launcher struct{ config Config }

// New starts a launcher.
func New(config Config) (*Launcher, error) { return &Launcher{config: config}, nil }

// Watch sends the whole State as JSON, and closes the channel when ctx ends.
func (l *Launcher) Watch(ctx context.Context) <-chan []byte {
	states := make(chan []byte, 1)
	state, _ := json.Marshal(State{Screen: ScreenHome, Name: l.config.Name, Build: l.config.Build, Hosts: []FoundHost{}})
	states <- state
	context.AfterFunc(ctx, func() { close(states) })
	return states
}

// Do carries out one Action, given as JSON. The error's text is for the player.
func (l *Launcher) Do(context.Context, []byte) error {
	return errors.New("this build cannot host or join yet")
}

// Close stops the launcher.
func (l *Launcher) Close() error { return nil }
