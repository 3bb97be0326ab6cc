package netserver

import (
	"bytes"
	"context"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/netserver/internal/porter"
	"github.com/lamplight-coop/lamplight/proto/link"
)

const (
	// The hub knows a WebSocket by its peer's true IP address, so that limits by
	// address count both carriers together, and by a port below socketPorts. No
	// system hands those out to a UDP client, so the port names the carrier.
	socketPorts = 1024
	// maxSockets is four full teams, each member with a launcher and a game.
	maxSockets = 512
	// maxSocketsPerIP is one such team behind one router, with some reconnecting.
	maxSocketsPerIP = 160
	// socketQueue is the datagrams that may wait for one socket; more are lost.
	socketQueue = 256
	// socketPatience ends a socket that sends or takes nothing. A link pings every second.
	socketPatience = 15 * time.Second
	// goodbyeWait is how long a server that stops waits for its last datagrams to leave.
	goodbyeWait = 250 * time.Millisecond
)

// sockets carries links over WebSocket, one datagram to a binary message.
type sockets struct {
	// gate lets one socket at a time wait for Server.mu, so that hundreds of them
	// cannot crowd out the one reader of UDP.
	gate    sync.Mutex
	serving sync.WaitGroup

	// These need Server.mu.
	byPort [socketPorts]*socket
	open   addrgroup.Roll[*socket]
	// strangers are those that carry no link whose player has been let in.
	strangers addrgroup.Roll[*socket]
	review    *time.Timer // set while any is open
	last      uint16      // ports go round, so that a link's old one is not soon another's
	closed    bool
}

type socket struct {
	addr   netip.AddrPort
	queue  chan []byte
	cancel context.CancelFunc

	// These need Server.mu.
	conn   *porter.Conn
	usedAt time.Time // when it was last known to carry a link or a call
	kept   bool      // it is no stranger
}

func isSocket(addr netip.AddrPort) bool { return addr.Port() < socketPorts }

// send needs Server.mu, and never waits.
func (t *sockets) send(datagram []byte, to netip.AddrPort) {
	s := t.at(to)
	if s == nil || len(s.queue) == cap(s.queue) {
		return
	}
	s.queue <- bytes.Clone(datagram)
	if succession.Is(succession.FromDesk, datagram) { // the hub does not know of the desk's links
		s.usedAt = time.Now()
	}
}

// at needs Server.mu. It returns nil for an address that is no open socket's.
func (t *sockets) at(addr netip.AddrPort) *socket {
	if s := t.byPort[addr.Port()%socketPorts]; s != nil && s.addr == addr {
		return s
	}
	return nil
}

// add needs Server.mu. It returns nil if there is no room.
func (t *sockets) add(ip netip.Addr, cancel context.CancelFunc) *socket {
	if t.closed || t.open.Len() >= maxSockets || t.open.Count(ip) >= maxSocketsPerIP {
		return nil
	}
	for t.last++; t.last%socketPorts == 0 || t.byPort[t.last%socketPorts] != nil; {
		t.last++
	}
	s := &socket{addr: netip.AddrPortFrom(ip, t.last%socketPorts), queue: make(chan []byte, socketQueue), cancel: cancel}
	t.byPort[s.addr.Port()] = s
	t.open.Add(s, ip)
	t.strangers.Add(s, ip)
	t.serving.Add(1)
	return s
}

// remove needs Server.mu.
func (t *sockets) remove(s *socket) {
	t.release(s)
	t.serving.Done()
}

// release needs Server.mu. It frees a socket's place, if it still has one.
func (t *sockets) release(s *socket) {
	if _, listed := t.open.Remove(s); listed {
		t.strangers.Remove(s)
		t.byPort[s.addr.Port()] = nil
	}
}

// serveLink takes the peer's address from the connection, never from a header.
func (s *Server) serveLink(w http.ResponseWriter, r *http.Request) {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil || !mayLink(r, s.config.Identity.Public) {
		http.Error(w, "A page from another site needs this host's invite link.", http.StatusForbidden)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.mu.Lock()
	sock := s.admitSocket(peer.Addr().Unmap(), porter.ConnOf(r), cancel)
	s.mu.Unlock()
	if sock == nil {
		w.Header().Set("Connection", "close")
		http.Error(w, "This host has no room for another WebSocket.", http.StatusServiceUnavailable)
		return
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sockets.remove(sock)
	}()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // mayLink has checked the origin
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(link.MaxDatagram + 1) // a desk's have a byte in front
	go sock.write(ctx, conn)
	s.readSocket(ctx, sock, conn)
}

func (s *Server) readSocket(ctx context.Context, sock *socket, conn *websocket.Conn) {
	idle := time.AfterFunc(socketPatience, sock.cancel)
	defer idle.Stop()
	for {
		kind, datagram, err := conn.Read(ctx)
		if err != nil {
			return
		}
		if kind != websocket.MessageBinary {
			_ = conn.Close(websocket.StatusUnsupportedData, "a datagram is a binary message")
			return
		}
		if len(datagram) > link.MaxDatagram && !succession.Is(succession.ToDesk, datagram) {
			_ = conn.Close(websocket.StatusMessageTooBig, "a datagram is at most 1,200 bytes")
			return
		}
		idle.Reset(socketPatience)
		select {
		case <-s.stopping: // nothing more could be saved
		default:
			s.sockets.gate.Lock()
			s.turn(func() { s.hub.Receive(time.Now(), sock.addr, datagram) })
			s.sockets.gate.Unlock()
		}
	}
}

func (s *socket) write(ctx context.Context, conn *websocket.Conn) {
	defer s.cancel()
	stalled := time.AfterFunc(socketPatience, s.cancel)
	defer stalled.Stop()
	for {
		stalled.Stop()
		select {
		case <-ctx.Done():
			return
		case datagram, open := <-s.queue:
			stalled.Reset(socketPatience)
			if !open || conn.Write(ctx, websocket.MessageBinary, datagram) != nil {
				return
			}
		}
	}
}

// closeSockets ends every socket, once the hub has said its goodbyes.
func (s *Server) closeSockets() {
	s.mu.Lock()
	s.sockets.closed = true
	for _, sock := range s.sockets.byPort {
		if sock != nil {
			close(sock.queue)
			defer time.AfterFunc(goodbyeWait, sock.cancel).Stop()
		}
	}
	s.mu.Unlock()
	s.sockets.serving.Wait()
}
