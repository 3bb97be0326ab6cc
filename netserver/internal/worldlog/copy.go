package worldlog

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

// Copy returns the world at its head, without its team.
func (l *Log) Copy() *pb.WorldCopy {
	c := &pb.WorldCopy{World: worldfile.At(l.meta, l.head), Parts: l.head.Parts(world.Selection{Lasting: true, Passing: true})}
	for _, part := range c.Parts {
		part.VisitFlags = nil
	}
	for _, player := range l.players() {
		c.Ledgers = append(c.Ledgers, &pb.CopiedLedger{Player: player[:], Ledger: pb.Encode(l.ledgers[player])})
	}
	return c
}

// FromCopy makes a log, all of it unsaved, with a header and a copy's facts. It
// keeps the ledgers of the log that it replaces, if any: those are this host's answers.
func FromCopy(meta *pb.WorldHeader, c *pb.WorldCopy, old *Log, host Host) *Log {
	l := newLog(meta, host)
	l.head = worldfile.State(&pb.WorldCopy{World: meta, Parts: c.GetParts()})
	l.shown = l.head.Clone()
	l.head.Rows(l.unsavedRows.Mark)
	l.unsavedMeta = true
	for _, copied := range c.GetLedgers() {
		if row := new(record.Ledger); pb.Decode(copied.GetLedger(), row) == nil {
			l.ledgers[link.Key(copied.GetPlayer())] = row
		}
	}
	if old != nil {
		maps.Copy(l.ledgers, old.ledgers)
	}
	for _, player := range l.players() {
		l.unsavedLedgers.Mark(player)
	}
	return l
}

// Restored returns a log with the facts of an earlier point. It goes on from
// this one by a step of its own, so no older copy can undo it.
func (l *Log) Restored(now time.Time, point *pb.WorldCopy) *Log {
	meta := proto.CloneOf(l.meta)
	meta.Lineage = append(meta.Lineage, &pb.Branch{Id: l.host.NewID(), From: meta.Position, Began: now.UnixMilli(), Host: l.host.Key[:]})
	meta.Position, meta.Digest, meta.Played, meta.Seeded = meta.Position+1, point.GetWorld().GetDigest(), now.UnixMilli(), true
	return FromCopy(meta, &pb.WorldCopy{Parts: point.GetParts()}, l, l.host)
}

// Edit changes what the header says beside the world's facts and history.
func (l *Log) Edit(change func(*pb.WorldHeader)) {
	change(l.meta)
	l.unsavedMeta = true
}

func (l *Log) players() []link.Key {
	return slices.SortedFunc(maps.Keys(l.ledgers), func(a, b link.Key) int { return bytes.Compare(a[:], b[:]) })
}
