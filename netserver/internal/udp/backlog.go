package udp

import "net/netip"

const (
	// overhead is about the most that Linux counts for a datagram beyond its bytes.
	overhead = 1280
	// maxHolders is far more addresses than can each hold much of the buffer.
	maxHolders = 1024
	// One address may hold a freeShare'th as much as is still free, so each that is stuck leaves most for the rest.
	freeShare = 8
)

// backlog shares out the socket's send buffer, in which datagrams for a stalled adapter
// or an unanswering neighbour stay. Half of it is open to all. Beyond that, datagrams are
// sent one at a time, and each address is charged for what stays behind.
type backlog struct {
	// size is the buffer's, or zero where the system does not say how full it is.
	size int
	// level is what the buffer held when last measured, and most what it may hold by now.
	level, most int
	// held, times scale, is each address's charge. Nothing says whose datagrams
	// have left, so all charges shrink together.
	held  map[netip.Addr]float64
	scale float64
}

// hasRoom counts a datagram, if it surely fits in the half that is open to all.
func (b *backlog) hasRoom(size int) bool {
	if b.size == 0 {
		return true
	}
	b.most += size + overhead
	return b.most <= b.size/2
}

func (b *backlog) measured(level int) {
	if level < b.level {
		b.scale *= float64(level) / float64(b.level)
	}
	if b.scale < 1e-6 || len(b.held) >= maxHolders {
		clear(b.held)
		b.scale = 1
	}
	b.level, b.most = level, level
}

func (b *backlog) admits(to netip.Addr) bool {
	return b.held[to]*b.scale*freeShare <= float64(b.size-b.level)
}

// sent takes the level just after one datagram.
func (b *backlog) sent(to netip.Addr, level int) {
	if level > b.level {
		if b.held == nil {
			b.held = map[netip.Addr]float64{}
		}
		b.held[to] += float64(level-b.level) / b.scale
	}
	b.measured(level)
}
