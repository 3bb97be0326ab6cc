package launcher

import (
	"errors"

	"github.com/lamplight-coop/lamplight/netserver"
)

// LendWorlds runs use on this data folder's worlds, for `lamplight world`. If
// they are not open already, they are opened meanwhile.
func (l *Launcher) LendWorlds(use func(*netserver.Server) error) error {
	l.switching.Lock()
	defer l.switching.Unlock()
	if l.closed {
		return errClosed
	}
	l.mu.Lock()
	server := l.ownServer()
	l.mu.Unlock()
	if server != nil {
		defer l.publish()
		return use(server)
	}
	server, err := netserver.OpenWorlds(l.serverConfig(l.config.Home.Name()))
	if err != nil {
		return err
	}
	return errors.Join(use(server), l.closeServer(server))
}
