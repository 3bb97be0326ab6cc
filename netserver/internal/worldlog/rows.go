package worldlog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/internal/reconcile"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// manyRows is the most that are encoded, or marked, under the rules' lock.
const manyRows = 512

// manyBytes is the most of records that are.
const manyBytes = 128 << 10

// unsaved is what has changed since the last Save.
type unsaved struct {
	meta, storage bool
	erased        kv.Batch
	rows          kv.Dirty[world.Row]
	ledgers       kv.Dirty[link.Key]
	recordBytes   int
	// respawns list the rows of those that brought back too many enemies to mark now.
	respawns []func(mark func(world.Row))
}

// touch marks the rows that an entry is about to change.
func (u *unsaved) touch(head *world.State, e *pb.Entry) {
	if n := head.Counts(); e.GetRespawn() != nil && n.Enemies+n.Kills-n.Bosses > manyRows {
		before := head.Clone()
		u.respawns = append(u.respawns, func(mark func(world.Row)) { before.Touches(e, mark) })
		return
	}
	u.recordBytes += commitBytes(e)
	head.Touches(e, u.rows.Mark)
}

// Load reads a stored world, and checks it against its digest.
func Load(rows kv.Reader, meta *pb.WorldHeader, host Host) (*Log, error) {
	l := newLog(meta, host)
	err := record.Each(rows, record.StorageKey(meta.Id), func(_ string, row *record.Storage) error {
		l.storage = row
		return nil
	})
	if err == nil {
		err = l.loadFacts(rows)
	}
	if err != nil {
		return nil, err
	}
	if l.head.Digest() != meta.Digest {
		return nil, fmt.Errorf("the world %q does not match its digest", meta.Name)
	}
	meta.Rival = false // it follows from the team's other worlds
	l.head.Position, l.head.Branch = meta.Position, reconcile.Tip(meta).Branch
	l.shown = l.head.Clone()

	prefix := record.LedgerPrefix(meta.Id)
	return l, record.Each(rows, prefix, func(key string, row *record.Ledger) error {
		player, err := link.ParseKey(strings.TrimPrefix(key, prefix))
		l.ledgers[player] = row
		return err
	})
}

func (l *Log) loadFacts(rows kv.Reader) error {
	if l.storage.Base != 0 {
		l.inBase = map[world.Row]bool{}
		err := record.Each(rows, record.BasePrefix(l.storage.Base), func(_ string, part *pb.WorldPart) error {
			l.head.Merge(part)
			noteRecords(l.inBase, part)
			return nil
		})
		if err != nil {
			return err
		}
	}
	prefix := record.FactPrefix(l.factsID())
	return record.Each(rows, prefix, func(key string, part *pb.WorldPart) error {
		row, err := record.ParseRow(strings.TrimPrefix(key, prefix))
		l.head.SetRow(row, part)
		return err
	})
}

func (l *Log) factsID() uint64 { return cmp.Or(l.storage.Base, l.ID()) }

// Save returns the rows that have changed since the last call. A row that changed
// many times is written once.
func (l *Log) Save() kv.Group {
	u := &l.unsaved
	group := kv.Group{Batch: u.erased}
	rows, ledgers := u.rows.Borrow(), u.ledgers.Borrow()
	if len(rows) <= manyRows && len(u.respawns) == 0 && u.recordBytes <= manyBytes {
		group.Ops = slices.Grow(group.Ops, len(rows)+len(ledgers)+1)
		writeRows(&group.Batch, l.head, l.factsID(), l.hides(), rows)
	} else {
		head, id, hides, rows, respawns := l.head.Clone(), l.factsID(), l.hides(), slices.Clone(rows), u.respawns
		group.Later = func(batch *kv.Batch) {
			var all kv.Dirty[world.Row]
			for _, row := range rows {
				all.Mark(row)
			}
			for _, touches := range respawns {
				touches(all.Mark)
			}
			writeRows(batch, head, id, hides, all.Take())
		}
	}
	for _, player := range ledgers {
		group.Put(record.LedgerPrefix(l.ID())+player.String(), pb.Encode(l.ledgers[player]))
	}
	if u.storage {
		group.Put(record.StorageKey(l.ID()), pb.Encode(l.storage))
	}
	if u.meta {
		group.Put(record.WorldKey(l.ID()), pb.Encode(l.meta))
	}
	*u = unsaved{rows: u.rows, ledgers: u.ledgers}
	return group
}

// hides returns a test of whether an empty row must be kept, to hide what the base
// holds. Keys that come and go then leave no rows behind. Any goroutine may call it.
func (l *Log) hides() func(world.Row) bool {
	based, inBase := l.storage.Base != 0, l.inBase
	return func(row world.Row) bool { return based && (row.Kind != world.RecordRow || inBase[row]) }
}

func writeRows(batch *kv.Batch, state *world.State, id uint64, hides func(world.Row) bool, rows []world.Row) {
	if len(rows) == 0 {
		return
	}
	batch.Ops = slices.Grow(batch.Ops, len(rows))
	part := &pb.WorldPart{}
	for _, row := range rows {
		key := record.FactKey(id, row)
		state.ReadRow(row, part)
		if value := pb.Encode(part); len(value) > 0 || hides(row) {
			batch.Put(key, value)
		} else {
			batch.Delete(key)
		}
	}
}

// Erase removes every row of the world.
func (l *Log) Erase(batch *kv.Batch) {
	batch.Ops = append(batch.Ops, l.unsaved.erased.Ops...)
	batch.Delete(record.WorldKey(l.ID()))
	batch.Delete(record.StorageKey(l.ID()))
	batch.DeletePrefix(record.LedgerPrefix(l.ID()))
	l.eraseFacts(batch)
}

func (l *Log) eraseFacts(batch *kv.Batch) {
	batch.DeletePrefix(record.FactPrefix(l.factsID()))
	if l.storage.Base != 0 {
		batch.DeletePrefix(record.BasePrefix(l.storage.Base))
	}
}
