package porter

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
)

// listener never leaves a connection in the system's queue, where a flood would stand in front of everyone.
type listener struct {
	net.Listener
	limits *Limits

	mu sync.Mutex
	// strangers are the connections that have not been kept.
	all, strangers addrgroup.Roll[*Conn]
}

// Conn is a connection that may be closed to make room, until it is kept.
type Conn struct {
	net.Conn
	listener *listener

	writing  sync.Mutex
	patience patience
	stalled  *time.Timer
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		inner, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		from, _ := netip.ParseAddrPort(inner.RemoteAddr().String()) // all that have none count as one
		conn := &Conn{Conn: inner, listener: l, patience: newPatience(l.limits)}
		loser := l.admit(conn, from.Addr())
		if loser != nil {
			loser.drop()
		}
		if loser != conn {
			return conn, nil
		}
	}
}

// admit returns the connection that must go, if any. It is the newcomer if all others have been kept.
func (l *listener) admit(conn *Conn, from netip.Addr) (loser *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all.Add(conn, from)
	l.strangers.Add(conn, from)
	if l.all.Count(from) > l.limits.ConnsPerIP {
		loser, _ = l.strangers.Oldest(from)
	} else if l.all.Len() > l.limits.Conns {
		loser, _ = l.strangers.Crowded()
	}
	return loser
}

// Keep makes the connection safe from newcomers.
func (c *Conn) Keep() {
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	c.listener.strangers.Remove(c)
}

// Close frees the connection's place.
func (c *Conn) Close() error {
	c.listener.mu.Lock()
	c.listener.all.Remove(c)
	c.listener.strangers.Remove(c)
	c.listener.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets the server end a connection so that the peer can still read a refusal.
func (c *Conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// drop closes the connection, and has the system discard what the peer has not taken.
func (c *Conn) drop() {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // fails only if it is closed already
	}
	_ = c.Close()
}
