package udp

import (
	"net/netip"
	"sync"
)

// maxCallers is twice the links that a host takes.
const maxCallers = 1 << 14

// local is one of this PC's addresses. The zero value leaves the choice to the system.
type local struct {
	addr netip.Addr
	// adapter is set for a link-local address, which means nothing without it.
	adapter uint32
}

// callers remembers the address at which each peer last called, because a peer's
// firewall lets in answers from that address alone. A peer is forgotten once at
// least maxCallers others have called since.
type callers struct {
	mu            sync.Mutex
	recent, older map[netip.AddrPort]local
}

func newCallers() *callers {
	return &callers{recent: map[netip.AddrPort]local{}, older: map[netip.AddrPort]local{}}
}

func (c *callers) note(peer netip.AddrPort, called local) {
	if !called.addr.IsGlobalUnicast() && !called.addr.IsLinkLocalUnicast() && !called.addr.IsLoopback() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent[peer] == called {
		return
	}
	if len(c.recent) >= maxCallers {
		clear(c.older)
		c.recent, c.older = c.older, c.recent
	}
	c.recent[peer] = called
}

func (c *callers) lookUp(peer netip.AddrPort) local {
	c.mu.Lock()
	defer c.mu.Unlock()
	if called, ok := c.recent[peer]; ok {
		return called
	}
	return c.older[peer]
}

func (c *callers) forget(peer netip.AddrPort) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.recent, peer)
	delete(c.older, peer)
}
