// Package simnet is a datagram network and a clock in memory, for tests. All of
// its chance comes from one seed and all of its work happens on the caller's
// goroutine, so a failure replays exactly.
//
//	net := simnet.New(seed)
//	net.SetDefault(simnet.Path{Delay: 20 * time.Millisecond, Loss: 0.25})
//	port := net.Listen(addr)   // a link.Carrier
//	port.Attach(endpoint)      // anything with Receive and Flush
//	net.Run(time.Minute)
//
// The network drives each attached Node as a socket loop would: it calls Flush
// after the datagrams of an instant, and again at the time that Flush returned.
// After acting on a node from outside, call Port.Wake.
package simnet

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"net/netip"
	"time"
)

// Network is a set of ports, the paths between them, and the time.
type Network struct {
	// Tap, if set, sees every datagram as it is written, before the path has
	// its say. It may change the bytes, and returns false to lose the datagram.
	Tap func(from, to netip.AddrPort, datagram []byte) bool

	seed    uint64
	streams uint64
	chance  *rand.Rand
	start   time.Time
	now     time.Duration
	events  eventQueue
	spare   [][]byte
	stats   Stats

	ports    map[netip.AddrPort]*Port
	fallback Path
	routes   map[hop]*route
	isolated map[netip.Addr]bool
}

// Stats counts datagrams over the whole network.
type Stats struct {
	Sent       uint64
	Bytes      uint64 // of those sent, without IP and UDP headers
	Delivered  uint64 // duplicates included
	Lost       uint64 // to chance, a burst, a partition or the Tap
	Overflowed uint64 // found a capped path's queue full
}

// New returns an empty network whose paths are perfect and instant.
func New(seed uint64) *Network {
	return &Network{
		seed:     seed,
		chance:   rand.New(rand.NewPCG(seed, 0)),
		start:    time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC),
		ports:    make(map[netip.AddrPort]*Port),
		routes:   make(map[hop]*route),
		isolated: make(map[netip.Addr]bool),
	}
}

// Now returns the simulated time.
func (n *Network) Now() time.Time { return n.start.Add(n.now) }

// Stats returns the totals so far.
func (n *Network) Stats() Stats { return n.stats }

// NewRand returns a new stream of bytes that depends only on the seed and on
// how many streams came before it. It stands in for crypto/rand.Reader.
func (n *Network) NewRand() io.Reader {
	n.streams++
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], n.seed)
	binary.LittleEndian.PutUint64(key[8:], n.streams)
	return rand.NewChaCha8(key)
}

// After calls do when d has passed.
func (n *Network) After(d time.Duration, do func()) {
	n.events.push(event{at: n.now + max(d, 0), do: do})
}

// Run lets d pass.
func (n *Network) Run(d time.Duration) { n.RunUntil(d, func() bool { return false }) }

// RunUntil lets time pass until done, which is asked after every event, or
// until limit has passed. It reports whether done was the cause.
func (n *Network) RunUntil(limit time.Duration, done func() bool) bool {
	end := n.now + limit
	for !done() {
		if !n.events.dueBy(end) {
			n.now = max(n.now, end)
			return false
		}
		n.handle(n.events.pop())
	}
	return true
}

// Jump moves the clock on by d with nothing running, as if every machine slept.
// What fell due meanwhile happens, late, at the start of the next Run.
func (n *Network) Jump(d time.Duration) { n.now += max(d, 0) }

func (n *Network) handle(e event) {
	n.now = max(n.now, e.at)
	switch {
	case e.do != nil:
		e.do()
	case e.flush != nil:
		e.flush.flush(e.at)
	default:
		if port := n.ports[e.to]; port != nil && port.node != nil {
			n.stats.Delivered++
			port.node.Receive(n.Now(), e.from, e.datagram)
			port.Wake()
		}
		n.spare = append(n.spare, e.datagram)
	}
}

// copyOf copies a datagram into a recycled buffer.
func (n *Network) copyOf(datagram []byte) []byte {
	var buffer []byte
	if last := len(n.spare) - 1; last >= 0 {
		buffer, n.spare = n.spare[last], n.spare[:last]
	}
	return append(buffer[:0], datagram...)
}
