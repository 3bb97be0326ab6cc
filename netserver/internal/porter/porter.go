// Package porter keeps an HTTP port open to everyone. It bounds the connections of
// each address, makes room for a newcomer at the cost of whoever holds the most,
// and drops a peer that makes the server wait and has too little to show for it.
package porter

import (
	"context"
	"net"
	"net/http"
	"time"
)

// Limits are all required.
type Limits struct {
	// Conns is the most connections, and ConnsPerIP the most from one address.
	Conns, ConnsPerIP int
	// Patience is how long a peer may keep the server waiting: for a request, for
	// a body or to take an answer. Each LeastRate bytes of the last two earn it
	// another second, up to MostPatience.
	Patience, MostPatience time.Duration
	LeastRate              int
}

type connKey struct{}

// Serve is server.Serve within limits. It sets the server's timeouts for reading.
func Serve(server *http.Server, inner net.Listener, limits Limits) error {
	// ReadTimeout covers a body that the handler does not read, which the server waits for nonetheless.
	server.ReadHeaderTimeout, server.ReadTimeout, server.IdleTimeout = limits.Patience, limits.Patience, limits.Patience
	server.Handler = paceBodies(server.Handler, &limits)
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	return server.Serve(&listener{Listener: inner, limits: &limits})
}

// ConnOf returns the connection of a request that came through Serve.
func ConnOf(r *http.Request) *Conn {
	conn, _ := r.Context().Value(connKey{}).(*Conn)
	return conn
}
