package world

import "github.com/lamplight-coop/lamplight/proto/pb"

// flagsPerRow keeps the rewrite for one flag to about 500 bytes at worst, and a
// world of 250,000 neighbouring flags to about 500 rows.
const flagsPerRow = 512

// Row names the unit in which a world is stored, so that a change rewrites a
// few hundred bytes and never the world.
type Row struct {
	Kind RowKind
	ID   uint64
	// Key stands for ID in a RecordRow. It may hold any bytes.
	Key string
}

// Touches calls visit for each row that the entry changes. Call it before Apply.
func (s *State) Touches(e *pb.Entry, visit func(Row)) {
	for _, m := range e.GetCommitted().GetRecords() {
		visit(RowOf(m))
	}
	for i := range kinds {
		k := &kinds[i]
		if id, ok := k.rowOf(e); ok && k.row != VisitRow && k.row != RecordRow {
			visit(Row{Kind: k.row, ID: id})
			if k.alsoTouches != nil {
				k.alsoTouches(s, e, visit)
			}
		}
	}
}

// Rows calls visit, in a fixed order, for each row that may hold something.
func (s *State) Rows(visit func(Row)) {
	for _, k := range kinds {
		if k.row != VisitRow {
			for id := range k.ids(s, 0) {
				visit(Row{Kind: k.row, ID: id})
			}
		}
	}
	for row := range s.recordRows("") {
		visit(row)
	}
}

// Row returns what a row holds now. An empty row encodes to no bytes.
func (s *State) Row(row Row) *pb.WorldPart {
	part := &pb.WorldPart{}
	s.ReadRow(row, part)
	return part
}

// ReadRow is Row into a part that is used again, and loses what it held.
func (s *State) ReadRow(row Row, part *pb.WorldPart) {
	*part = pb.WorldPart{Flags: part.Flags[:0], Enemies: part.Enemies[:0]}
	if row.Kind == RecordRow {
		s.readRecord(row, part)
	} else if k := kindOf(row.Kind); k != nil {
		k.read(s, row.ID, part)
	}
	part.Flags = differences(part.Flags)
}

// SetRow replaces what a row holds with a part that Row returned.
func (s *State) SetRow(row Row, part *pb.WorldPart) {
	if row.Kind == RecordRow {
		s.setRecord(recordAt(row.Key, Value{}))
	} else if k := kindOf(row.Kind); k != nil {
		k.clear(s, row.ID)
	}
	s.Merge(part)
}

// Message returns the enemy as it travels and is stored.
func (e Enemy) Message(onMap, enemy uint32) *pb.Enemy {
	return &pb.Enemy{Map: onMap, Enemy: enemy, Known: e.Known, Base: e.Base, Damage: e.Damage, Boss: e.Boss}
}
