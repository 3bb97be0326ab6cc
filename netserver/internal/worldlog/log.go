// Package worldlog orders the changes to one world.
//
// A log keeps two copies of its world. The head has every change that has been
// decided, and is what proposals are judged against and rows are saved from.
// The shown copy has only what the team has been told, and is what snapshots
// are cut from. The caller moves an entry from one to the other with Show: a
// passing entry at once, a lasting one when its batch is on disk.
package worldlog

import (
	"fmt"
	"strings"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
)

// Host is who is hosting the world in this spell.
type Host struct {
	Key link.Key
	// NewID returns a random, non-zero id.
	NewID func() uint64
}

// Log is one world on its host.
type Log struct {
	meta        *pb.WorldHeader
	head, shown *world.State
	ledgers     map[link.Key]*record.Ledger
	host        Host
	branched    bool // whether this spell has its branch yet
	tail        []*pb.Entry
	cut         cut

	unsavedMeta    bool
	unsavedRows    kv.Dirty[world.Row]
	unsavedLedgers kv.Dirty[link.Key]
}

// New makes an empty world.
func New(now time.Time, id, team uint64, name string, host Host) *Log {
	l := newLog(&pb.WorldHeader{Id: id, Family: id, Team: team, Name: name, Created: now.UnixMilli()}, host)
	l.unsavedMeta = true
	return l
}

func newLog(meta *pb.WorldHeader, host Host) *Log {
	return &Log{meta: meta, head: world.New(), shown: world.New(), ledgers: map[link.Key]*record.Ledger{}, host: host}
}

// Load reads a stored world, and checks it against its digest.
func Load(rows kv.Reader, meta *pb.WorldHeader, host Host) (*Log, error) {
	l := newLog(meta, host)
	err := record.Each(rows, record.FactPrefix(meta.Id), func(_ string, part *pb.WorldPart) error {
		l.head.Merge(part)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if l.head.Digest() != meta.Digest {
		return nil, fmt.Errorf("the world %q does not match its digest", meta.Name)
	}
	l.head.Position = meta.Position
	if n := len(meta.Lineage); n > 0 {
		l.head.Branch = meta.Lineage[n-1].Id
	}
	l.shown = l.head.Clone()

	prefix := record.LedgerPrefix(meta.Id)
	return l, record.Each(rows, prefix, func(key string, row *record.Ledger) error {
		player, err := link.ParseKey(strings.TrimPrefix(key, prefix))
		l.ledgers[player] = row
		return err
	})
}

// ID is the world's id.
func (l *Log) ID() uint64 { return l.meta.Id }

// Meta describes the world at its head. The caller must not change it.
func (l *Log) Meta() *pb.WorldHeader { return l.meta }

// Shown is the world as the team knows it. The caller must not change it.
func (l *Log) Shown() *world.State { return l.shown }

// Outcome looks up a proposal that was decided before.
func (l *Log) Outcome(player link.Key, r ledger.Request) (*pb.Refusal, bool) {
	return ledger.Outcome(l.ledgers[player], r)
}

// order gives an entry its place and applies it to the head.
func (l *Log) order(now time.Time, e *pb.Entry, lasting bool) *pb.Entry {
	if lasting {
		e.Position = l.head.Position + 1
		if !l.branched {
			l.branched, e.Branch = true, l.host.NewID()
			l.meta.Lineage = append(l.meta.Lineage, &pb.Branch{
				Id: e.Branch, From: l.head.Position, Began: now.UnixMilli(), Host: l.host.Key[:],
			})
		}
	}
	l.head.Touches(e, l.unsavedRows.Mark)
	l.head.Apply(e)
	if lasting {
		l.meta.Position, l.meta.Digest, l.meta.Played = l.head.Position, l.head.Digest(), now.UnixMilli()
		l.unsavedMeta = true
	}
	return e
}

// Save adds the rows that have changed since the last call. A row that changed
// many times is written once.
func (l *Log) Save(batch *kv.Batch) {
	for _, row := range l.unsavedRows.Take() {
		key := record.FactKey(l.ID(), row)
		if value := pb.Encode(l.head.Row(row)); len(value) > 0 {
			batch.Put(key, value)
		} else {
			batch.Delete(key)
		}
	}
	for _, player := range l.unsavedLedgers.Take() {
		batch.Put(record.LedgerPrefix(l.ID())+player.String(), pb.Encode(l.ledgers[player]))
	}
	if l.unsavedMeta {
		l.unsavedMeta = false
		batch.Put(record.WorldKey(l.ID()), pb.Encode(l.meta))
	}
}

// Erase removes every row of a world.
func Erase(batch *kv.Batch, id uint64) {
	batch.Delete(record.WorldKey(id))
	batch.DeletePrefix(record.FactPrefix(id))
	batch.DeletePrefix(record.LedgerPrefix(id))
}
