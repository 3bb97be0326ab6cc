package kv

import "iter"

const (
	// batchBytes is the size beyond which Changes go to the store in several batches.
	batchBytes = 8 << 20
	// groupBytes is above any one world's rows, and half of what the store takes at once.
	groupBytes = 64 << 20
	// opBytes is what the store adds to an operation, at most.
	opBytes = 6
)

// Changes is all that the rules have to save, as groups of rows. The store must
// be whole after any of the groups. They usually make one batch; when a failing
// disk has let much gather, they make several, and each is bounded.
type Changes struct{ groups []Group }

// Group is rows that reach the disk together.
type Group struct {
	Batch
	// Later, if set, adds rows that are too many to encode under the rules' lock.
	// It runs on the writer's goroutine, so it reads only what no longer changes.
	Later func(*Batch)
}

// Add appends a group, unless it is empty.
func (c *Changes) Add(group Group) {
	if len(group.Ops) > 0 || group.Later != nil {
		c.groups = append(c.groups, group)
	}
}

// Any reports whether there is anything to save.
func (c *Changes) Any() bool { return len(c.groups) > 0 }

// Batches yields the batches to commit, in order. It can be run once.
func (c *Changes) Batches() iter.Seq[*Batch] {
	return func(yield func(*Batch) bool) {
		ops := 0
		for _, group := range c.groups {
			ops += len(group.Ops)
		}
		batch, size := &Batch{Ops: make([]Op, 0, ops)}, 0
		flush := func() bool {
			full := batch
			batch, size = &Batch{}, 0
			return len(full.Ops) == 0 || yield(full)
		}
		for i, group := range c.groups {
			if c.groups[i] = (Group{}); group.Later != nil {
				group.Later(&group.Batch)
			}
			if size+sizeOf(group.Ops...) > batchBytes && !flush() {
				return
			}
			for _, op := range group.Ops {
				// Only thousands of teams changing at once make such a group. Their rows stand alone.
				if size > groupBytes && !flush() {
					return
				}
				batch.Ops, size = append(batch.Ops, op), size+sizeOf(op)
			}
		}
		flush()
	}
}

func sizeOf(ops ...Op) (size int) {
	for _, op := range ops {
		size += opBytes + len(op.Key) + len(op.Value)
	}
	return size
}
