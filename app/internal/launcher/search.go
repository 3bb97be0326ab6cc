package launcher

import (
	"context"

	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// search lists hosts, and tells a guest's link where else its host has turned up.
// A host has no use for either, and is spared the probes.
func (l *Launcher) search(ctx context.Context) {
	for ctx.Err() == nil {
		if !l.isHost() {
			l.searchUntilHosting(ctx)
			continue
		}
		select {
		case <-ctx.Done():
		case <-l.moved:
		}
	}
}

func (l *Launcher) searchUntilHosting(ctx context.Context) {
	searching, stop := context.WithCancel(ctx)
	defer stop()
	found := discovery.Watch(searching, discovery.Options{Listen: l.config.Listen, Home: l.config.Home, Log: l.config.Log})
	for ctx.Err() == nil && !l.isHost() {
		select {
		case <-ctx.Done():
		case <-l.moved:
		case hosts := <-found:
			l.update(func() { l.hosts = hosts })
			if current := l.current(); current != nil {
				current.addAddrs(hosts)
			}
		}
	}
	stop()
	for open := true; open; { // until its sockets are closed
		_, open = <-found
	}
	l.update(func() { l.hosts = nil })
}

func (l *Launcher) isHost() bool {
	s := l.current()
	return s != nil && s.server != nil
}
