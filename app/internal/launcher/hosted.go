package launcher

import "github.com/lamplight-coop/lamplight/netserver"

// Hosted returns the server that this launcher runs, or nil if it is not hosting.
func (l *Launcher) Hosted() *netserver.Server {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ownServer()
}
