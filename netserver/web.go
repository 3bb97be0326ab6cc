package netserver

import (
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/porter"
)

const (
	// maxWebConns leaves every guest of an evening room to fetch a build at once,
	// however many WebSockets are open.
	maxWebConns = maxSockets + 64
	// maxWebConnsPerIP does the same for one address.
	maxWebConnsPerIP = maxSocketsPerIP + 32
	// A build of 100 MiB takes this long at 1 Mbit/s.
	transferTimeout = 15 * time.Minute
	maxHeaderBytes  = 8 << 10
	// webPatience is how long a request may take to come, and a transfer to begin.
	webPatience = 5 * time.Second
	// A transfer must keep up leastWebRate bytes a second, which is half of one guest's share when
	// four download at 256 kbit/s. By going faster it can save up for a stall of mostWebPatience.
	leastWebRate    = 4000
	mostWebPatience = 30 * time.Second
)

// serveWeb answers on the TCP port until the returned server is closed.
func (s *Server) serveWeb(listener net.Listener) *http.Server {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/host", s.describe)
	routes.HandleFunc("GET /v1/link", s.serveLink)
	if s.config.Handler != nil {
		routes.Handle("/v1/", s.config.Handler)
	}
	web := &http.Server{
		Handler: routes, WriteTimeout: transferTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelDebug),
	}
	if listener != nil {
		limits := porter.Limits{Conns: maxWebConns, ConnsPerIP: maxWebConnsPerIP, Patience: webPatience, MostPatience: mostWebPatience, LeastRate: leastWebRate}
		go func() { _ = porter.Serve(web, listener, limits) }() // it ends with Close
	}
	return web
}

// describe says what a probe's reply does, so that a player whose UDP is blocked
// can learn that the host is there.
func (s *Server) describe(w http.ResponseWriter, r *http.Request) {
	if _, ok := literal(r.Host); !ok { // or a site could learn the key that mayLink asks for
		http.Error(w, "Ask by address, not by name.", http.StatusForbidden)
		return
	}
	s.mu.Lock()
	name := s.hub.Name()
	s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_ = json.NewEncoder(w).Encode(map[string]any{"key": s.config.Identity.Public, "name": name, "build": s.config.Build})
}
