package simdisk

import (
	"io/fs"
	"math/rand/v2"
	"slices"
)

// sectorSize is the unit that reaches the disk whole or not at all. It is far
// below a real sector, so that small test records tear as large ones would.
const sectorSize = 16

// inode is a file's contents, in the system's cache and on the disk.
type inode struct {
	cached []byte
	stored []byte
	dirty  []extent // of cached, yet to be stored
}

type extent struct{ from, to int }

func resize(data []byte, size int) []byte {
	return append(data[:min(size, len(data))], make([]byte, max(0, size-len(data)))...)
}

// writeBack stores each dirty sector that fits and for which keep says so, and
// forgets the others.
func (n *inode) writeBack(keep func() bool) {
	for _, e := range n.dirty {
		limit := min(e.to, len(n.cached), len(n.stored))
		for from := e.from; from < limit; {
			to := min(limit, (from/sectorSize+1)*sectorSize)
			if keep() {
				copy(n.stored[from:to], n.cached[from:to])
			}
			from = to
		}
	}
	n.dirty = n.dirty[:0]
}

// tear is an interrupted flush. The length ends up old, new or in between, new
// space holds zeros or junk, and none, some or all of the sectors arrive.
func (n *inode) tear(random *rand.Rand) {
	before, after := len(n.stored), len(n.cached)
	between := before
	if after > before {
		between += random.IntN(after - before)
	}
	sizes := []int{before, between, after, after}
	n.stored = resize(n.stored, sizes[random.IntN(len(sizes))])
	if random.IntN(2) == 0 {
		for i := before; i < len(n.stored); i++ {
			n.stored[i] = byte(random.Uint32())
		}
	}
	shares := []float64{0, 0.5, 0.9, 1}
	share := shares[random.IntN(len(shares))]
	n.writeBack(func() bool { return random.Float64() < share })
}

func (n *inode) crash(random *rand.Rand) {
	n.tear(random)
	n.cached = slices.Clone(n.stored)
}

// file is an open inode.
type file struct {
	disk   *Disk
	node   *inode
	boot   int
	closed bool
}

func (f *file) ended() bool { return f.closed || f.boot != f.disk.boot }

func (f *file) WriteAt(data []byte, offset int64) (int, error) {
	if f.ended() {
		return 0, fs.ErrClosed
	}
	var err error
	if f.disk.fails(f.disk.Faults.Write) {
		data, err = data[:f.disk.random.IntN(max(1, len(data)))], ErrFault
	}
	from, to := int(offset), int(offset)+len(data)
	f.node.dirty = append(f.node.dirty, extent{min(from, len(f.node.cached)), to})
	f.node.cached = resize(f.node.cached, max(to, len(f.node.cached)))
	return copy(f.node.cached[from:], data), err
}

func (f *file) Truncate(size int64) error {
	if f.ended() {
		return fs.ErrClosed
	}
	if f.disk.fails(f.disk.Faults.Write) {
		return ErrFault
	}
	f.node.dirty = append(f.node.dirty, extent{len(f.node.cached), int(size)})
	f.node.cached = resize(f.node.cached, int(size))
	return nil
}

func (f *file) Sync() error {
	if f.ended() {
		return fs.ErrClosed
	}
	if f.disk.fails(f.disk.Faults.Sync) {
		f.node.tear(f.disk.random)
		return ErrFault
	}
	f.node.stored = resize(f.node.stored, len(f.node.cached))
	f.node.writeBack(func() bool { return true })
	return nil
}

func (f *file) Close() error {
	f.closed = true
	return nil
}
