package coop

import (
	"bytes"
	"context"
	"net/netip"
	"net/url"
	"time"

	"github.com/coder/websocket"

	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// socketQueue is the datagrams that may wait for a WebSocket; more are lost.
	socketQueue = 256
	// socketPatience ends a WebSocket that does not open.
	socketPatience = 5 * time.Second
	// socketSilence ends one that brings nothing: TCP gives no sign that either end has another address.
	socketSilence = fallBackAfter
	// goodbyeWait is how long a WebSocket's last datagrams have to leave.
	goodbyeWait = 250 * time.Millisecond
)

// webSocket carries datagrams, one to a binary message.
type webSocket struct {
	// alive ends when the socket fails or the client closes.
	alive   context.Context
	conn    *websocket.Conn
	queue   chan []byte
	written chan struct{}
	abort   context.CancelFunc
}

// openWebSocket connects to the TCP port after addr, and passes on what arrives as
// coming from addr.
func (n *network) openWebSocket(ctx context.Context, addr netip.AddrPort, host Key) (*webSocket, error) {
	route := url.URL{Scheme: "ws", Host: netip.AddrPortFrom(addr.Addr(), addr.Port()+1).String(), Path: "/v1/link"}
	dialing, cancel := context.WithTimeout(ctx, socketPatience)
	defer cancel()
	conn, err := n.dialWebSocket(dialing, route, host)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(link.MaxDatagram + 1) // a desk's have a byte in front
	alive, fail := context.WithCancel(ctx)
	// Reading and writing outlast ctx, for the goodbye.
	open, abort := context.WithCancel(context.Background())
	s := &webSocket{alive: alive, conn: conn, queue: make(chan []byte, socketQueue), written: make(chan struct{}), abort: abort}
	n.busy.Go(func() {
		defer fail()
		idle := time.AfterFunc(socketSilence, fail)
		defer idle.Stop()
		for {
			kind, datagram, err := conn.Read(open)
			if err != nil || kind != websocket.MessageBinary {
				return
			}
			idle.Reset(socketSilence)
			n.receive(addr, datagram, true)
		}
	})
	n.busy.Go(func() {
		defer close(s.written)
		for datagram := range s.queue {
			_ = conn.Write(open, websocket.MessageBinary, datagram) // a failure ends the reading too
		}
	})
	return s, nil
}

// send needs network.mu, and never waits.
func (s *webSocket) send(datagram []byte) {
	if len(s.queue) < cap(s.queue) {
		s.queue <- bytes.Clone(datagram)
	}
}

// close is for a socket that no tunnel sends by any more.
func (s *webSocket) close() {
	close(s.queue)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		<-s.written
		_ = s.conn.Close(websocket.StatusNormalClosure, "") // the only code of the standard's that a browser may send
	}()
	select {
	case <-closed:
	case <-time.After(goodbyeWait):
	}
	s.abort()
}
