package simnet

import (
	"net/netip"
	"time"
)

const (
	// headerBytes is what IPv4 and UDP add to a datagram on a capped path.
	headerBytes = 28
	// defaultQueue is the buffer of a typical home router.
	defaultQueue = 64 << 10
)

// Path is what happens to datagrams going one way between two IP addresses.
// The zero Path is perfect and instant. Chances are from 0 to 1.
type Path struct {
	// Each datagram takes Delay, give or take up to Jitter, which can reorder.
	Delay, Jitter time.Duration
	// InOrder has a datagram wait for those that were sent before it, as on Wi-Fi.
	InOrder bool
	// Once in each StallEvery, datagrams are held for up to Stall and then arrive together.
	Stall, StallEvery time.Duration
	// Loss is the chance that a datagram is lost, whatever became of others.
	Loss float64
	// BurstLoss is the share of time spent in outages of BurstLength each,
	// which begin at random.
	BurstLoss   float64
	BurstLength time.Duration
	// Duplicate is the chance that a datagram arrives twice.
	Duplicate float64
	// Reorder is the chance that a datagram is up to ReorderBy later still.
	Reorder   float64
	ReorderBy time.Duration
	// BitsPerSecond, if set, caps the path. Datagrams wait their turn in a
	// queue of QueueBytes (64 KiB if zero), and are lost when it is full.
	BitsPerSecond int
	QueueBytes    int
}

type hop struct{ from, to netip.Addr }

// route is the state of one direction between two addresses.
type route struct {
	path      *Path
	cut       bool
	busyUntil time.Duration // when the queue will be empty
	burstEnd  time.Duration // of the present or next outage
	arrivesAt time.Duration // the latest datagram so far
}

// SetDefault sets every path that SetPath has not. Each direction between two
// addresses still has a queue and outages of its own.
func (n *Network) SetDefault(path Path) { n.fallback = path }

// SetPath sets the path in one direction.
func (n *Network) SetPath(from, to netip.Addr, path Path) { n.route(from, to).path = &path }

// SetCut loses, or stops losing, all that is sent in one direction.
func (n *Network) SetCut(from, to netip.Addr, cut bool) { n.route(from, to).cut = cut }

// SetIsolated loses, or stops losing, all that is sent to or from an address.
func (n *Network) SetIsolated(addr netip.Addr, isolated bool) { n.isolated[addr] = isolated }

// Send puts a copy of a datagram on the network, from any address at all.
func (n *Network) Send(from, to netip.AddrPort, datagram []byte) {
	n.stats.Sent++
	n.stats.Bytes += uint64(len(datagram))
	datagram = n.copyOf(datagram)
	if n.Tap == nil || n.Tap(from, to, datagram) {
		n.carry(from, to, datagram)
	} else {
		n.stats.Lost++
	}
	n.spare = append(n.spare, datagram)
}

func (n *Network) carry(from, to netip.AddrPort, datagram []byte) {
	r := n.route(from.Addr(), to.Addr())
	if r.cut || n.isolated[from.Addr()] || n.isolated[to.Addr()] {
		n.stats.Lost++
		return
	}
	leaves, ok := r.enqueue(n.now, len(datagram))
	if !ok {
		n.stats.Overflowed++
		return
	}
	if n.happens(r.path.Loss) || n.inBurst(r) {
		n.stats.Lost++
		return
	}
	copies := 1
	if n.happens(r.path.Duplicate) {
		copies++
	}
	for range copies {
		n.events.push(event{at: r.arrival(leaves + n.transit(r.path)), from: from, to: to, datagram: n.copyOf(datagram)})
	}
}

func (n *Network) route(from, to netip.Addr) *route {
	r := n.routes[hop{from, to}]
	if r == nil {
		r = &route{path: &n.fallback}
		n.routes[hop{from, to}] = r
	}
	return r
}

// enqueue returns when a datagram's last bit leaves, or false if it finds no room.
func (r *route) enqueue(now time.Duration, size int) (time.Duration, bool) {
	if r.path.BitsPerSecond <= 0 {
		return now, true
	}
	timeFor := func(bytes int) time.Duration {
		return time.Duration(bytes) * 8 * time.Second / time.Duration(r.path.BitsPerSecond)
	}
	room := r.path.QueueBytes
	if room == 0 {
		room = defaultQueue
	}
	leaves := max(r.busyUntil, now) + timeFor(size+headerBytes)
	if leaves-now > timeFor(room) {
		return 0, false
	}
	r.busyUntil = leaves
	return leaves, true
}

// arrival puts off a datagram that is due in a stall, or ahead of an earlier one.
func (r *route) arrival(due time.Duration) time.Duration {
	if every := r.path.StallEvery; every > 0 && due%every >= every-r.path.Stall {
		due += every - due%every
	}
	if r.path.InOrder {
		due = max(due, r.arrivesAt)
	}
	r.arrivesAt = due
	return due
}

func (n *Network) inBurst(r *route) bool {
	share, length := r.path.BurstLoss, r.path.BurstLength
	if share <= 0 || length <= 0 {
		return false
	}
	meanGap := float64(length) * max(0, 1-share) / share
	for r.burstEnd <= n.now {
		r.burstEnd += time.Duration(n.chance.ExpFloat64()*meanGap) + length
	}
	return n.now >= r.burstEnd-length
}

func (n *Network) transit(path *Path) time.Duration {
	delay := path.Delay - path.Jitter + n.upTo(2*path.Jitter)
	if n.happens(path.Reorder) {
		delay += n.upTo(path.ReorderBy)
	}
	return max(delay, 0)
}

func (n *Network) happens(chance float64) bool { return chance > 0 && n.chance.Float64() < chance }

func (n *Network) upTo(limit time.Duration) time.Duration {
	if limit <= 0 {
		return 0
	}
	return time.Duration(n.chance.Int64N(int64(limit) + 1))
}
