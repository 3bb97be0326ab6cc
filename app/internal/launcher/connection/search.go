package connection

import (
	"context"

	"github.com/lamplight-coop/lamplight/app/internal/launcher/loop"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/page"
	"github.com/lamplight-coop/lamplight/internal/naming"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// Search lists hosts, and tells a guest's link where else its host has turned up.
// It rests while this PC hosts or its host answers, since neither is of use then. It is for the main loop.
type Search struct {
	main      *loop.Loop
	config    Config
	job       loop.Job
	searching bool
	hosts     []discovery.Host
	current   *Connection
}

// NewSearch returns a search that begins with its first Step.
func NewSearch(main *loop.Loop, config Config) *Search { return &Search{main: main, config: config} }

// Step follows the connection, which may be nil.
func (s *Search) Step(current *Connection) {
	if current != s.current {
		s.current = current
		s.found(s.hosts)
	}
	switch {
	case current.Hosting(), current != nil && current.Phase() == page.PhaseConnected:
		s.job.Cancel()
		s.searching, s.hosts = false, nil
	case !s.searching:
		s.searching = true
		s.job.Start(s.main, func(ctx context.Context, post func(func())) {
			for hosts := range discovery.Watch(ctx, discovery.Options{Listen: s.config.Listen, Home: s.config.Home, Log: s.config.Log}) {
				post(func() { s.found(hosts) })
			}
		})
	}
}

func (s *Search) found(hosts []discovery.Host) {
	if s.hosts = hosts; s.current != nil {
		s.current.AddAddrs(hosts)
	}
}

// Target returns the listed host with a key.
func (s *Search) Target(key string) (Target, error) {
	for _, host := range s.hosts {
		if host.Key.String() == key {
			return Target{Where: host.Address.String(), Key: host.Key, Label: host.Name}, nil
		}
	}
	return Target{}, page.ErrHostGone
}

// View lists the hosts that answered.
func (s *Search) View() []page.FoundHost {
	views := []page.FoundHost{}
	var names naming.Names
	for _, host := range s.hosts {
		names.Add(host.Key, host.Name)
	}
	for _, host := range s.hosts {
		views = append(views, page.FoundHost{
			Key: host.Key.String(), Name: names.Of(host.Key), Address: host.Address.String(),
			Build: host.Build, Players: host.Players, PingMs: int(host.Ping.Milliseconds()),
		})
	}
	return views
}

// Close returns once the search's sockets are closed.
func (s *Search) Close() { s.job.Close() }
