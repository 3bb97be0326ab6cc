package netserver

import (
	"context"
	"net"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// dialFrom has a WebSocket come from 127.0.0.n.
func dialFrom(t *testing.T, n int) *websocket.DialOptions {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS has one loopback address")
	}
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(n))}}
	return &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}}
}

func awaitEnd(t *testing.T, conn *websocket.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, _, err := conn.Read(ctx); err == nil || ctx.Err() != nil {
		t.Fatalf("the socket is still open: %v", err)
	}
}

func (s *Server) openSockets() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sockets.open.Len()
}

func TestSeveralAddressesCannotTakeEverySocket(t *testing.T) {
	t.Parallel()
	s, site := startForSockets(t)
	var first *websocket.Conn
	for i := range maxSockets + 1 {
		from := 2 + i%4
		if i == maxSockets {
			from = 9
		}
		conn, status := openSocket(t, site+"/v1/link", dialFrom(t, from))
		if conn == nil {
			t.Fatalf("socket %d: status %d", i, status)
		} else if i == 0 {
			first = conn
		}
	}
	if open := s.openSockets(); open > maxSockets {
		t.Errorf("%d are open", open)
	}
	awaitEnd(t, first)
}

func TestASocketWithNoLinkIsEnded(t *testing.T) {
	t.Parallel()
	s, site := startForSockets(t)
	before := time.Now()
	conn, _ := openSocket(t, site+"/v1/link", nil)
	if s.reviewSockets(before.Add(unusedSocketLife - 1)); s.openSockets() != 1 {
		t.Fatal("it was ended early")
	}
	if s.reviewSockets(time.Now().Add(unusedSocketLife)); s.openSockets() != 0 {
		t.Fatal("it still has its place")
	}
	awaitEnd(t, conn)
}
