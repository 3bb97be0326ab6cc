package worldlog

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

const (
	// tailLength is how many lasting entries are kept, at least, for members who
	// are behind: minutes of play. Anyone further back gets a snapshot.
	tailLength = 1024
	// chunkBytes is how much of the tail goes in one chunk.
	chunkBytes = 48 << 10
)

// cut is the lasting part of the last whole snapshot. A team joins together, so
// the next request is often for the same one.
type cut struct {
	position uint64
	parts    []*pb.WorldPart
}

// Show applies an entry to the shown world. Lasting entries come in order.
func (l *Log) Show(e *pb.Entry) {
	l.shown.Apply(e)
	if e.GetPosition() == 0 {
		return
	}
	l.cut = cut{}
	if len(l.tail) >= 2*tailLength {
		l.tail = slices.Delete(l.tail, 0, tailLength)
	}
	l.tail = append(l.tail, e)
}

// Snapshot cuts the shown world into chunks. nameOf names the takers of items.
func (l *Log) Snapshot(request *pb.SnapshotRequest, nameOf func(link.Key) string) []*pb.Snapshot {
	var chunks []*pb.Snapshot
	missing, delta := l.missing(request)
	if delta {
		chunks = entryChunks(missing)
	} else {
		chunks = partChunks(chunks, l.lastingParts(request.GetMap()))
	}
	if !request.GetLastingOnly() {
		chunks = partChunks(chunks, l.shown.Parts(world.Selection{Map: request.GetMap(), Passing: true}))
	}
	chunks = append(chunks, &pb.Snapshot{Last: true})

	named := map[link.Key]bool{}
	for _, chunk := range chunks {
		chunk.Id, chunk.Delta = request.GetId(), delta
		chunk.World, chunk.Branch, chunk.Position = l.ID(), l.shown.Branch, l.shown.Position
		for _, item := range itemsIn(chunk) {
			if taker, _ := link.KeyFromBytes(item.GetTaker()); !named[taker] {
				named[taker] = true
				chunk.Takers = append(chunk.Takers, &pb.Player{Key: item.GetTaker(), Name: nameOf(taker)})
			}
		}
	}
	return chunks
}

func (l *Log) lastingParts(onMap uint32) []*pb.WorldPart {
	if onMap != 0 {
		return l.shown.Parts(world.Selection{Map: onMap, Lasting: true})
	}
	if l.cut.parts == nil || l.cut.position != l.shown.Position {
		l.cut = cut{position: l.shown.Position, parts: l.shown.Parts(world.Selection{Lasting: true})}
	}
	return l.cut.parts
}

// missing returns the entries that continue a client's copy, if the tail has them.
func (l *Log) missing(request *pb.SnapshotRequest) ([]*pb.Entry, bool) {
	have := request.GetPosition()
	if !request.GetFollow() || request.GetWorld() != l.ID() || have > l.shown.Position || !worldfile.Passed(l.meta, request.GetBranch(), have) {
		return nil, false
	}
	if behind := l.shown.Position - have; behind <= uint64(len(l.tail)) {
		return l.tail[len(l.tail)-int(behind):], true
	}
	return nil, false
}

func entryChunks(entries []*pb.Entry) (chunks []*pb.Snapshot) {
	room := 0
	for _, e := range entries {
		if room <= 0 {
			chunks, room = append(chunks, &pb.Snapshot{}), chunkBytes
		}
		chunk := chunks[len(chunks)-1]
		chunk.Entries = append(chunk.Entries, e)
		room -= proto.Size(e)
	}
	return chunks
}

func partChunks(chunks []*pb.Snapshot, parts []*pb.WorldPart) []*pb.Snapshot {
	for _, part := range parts {
		chunks = append(chunks, &pb.Snapshot{Part: part})
	}
	return chunks
}

func itemsIn(chunk *pb.Snapshot) []*pb.Item {
	items := chunk.GetPart().GetItems()
	for _, e := range chunk.GetEntries() {
		if item := e.GetItem(); item != nil {
			items = append(items, item)
		}
	}
	return items
}

// Summary describes the shown world.
func (l *Log) Summary() *pb.WorldSummary {
	counts := l.shown.Counts()
	return &pb.WorldSummary{
		Id: l.ID(), Name: l.meta.Name, Played: l.meta.Played,
		Flags: uint32(counts.Flags), Items: uint32(counts.Items), Kills: uint32(counts.Kills), Bosses: uint32(counts.Bosses),
		Slain: counts.Slain, Position: l.shown.Position,
		Edition: l.meta.Edition, Deleted: l.meta.Deleted, Rival: l.meta.Rival, Beside: l.meta.Beside,
	}
}
