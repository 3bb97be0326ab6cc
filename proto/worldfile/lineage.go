package worldfile

import (
	"bytes"
	"slices"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// Contains reports whether a is b, or went on from it. Enemy health has no
// position, so it is no difference.
func Contains(a, b *pb.WorldHeader) bool {
	return a.GetFamily() == b.GetFamily() && Passed(a, tip(b), b.GetPosition())
}

// Passed reports whether a world passed through a position on a branch. Only one
// host ever writes a branch, so whoever has it to that position has the same facts.
func Passed(w *pb.WorldHeader, branch, position uint64) bool {
	end := w.GetPosition()
	for _, b := range slices.Backward(w.GetLineage()) {
		if b.GetId() == branch {
			return b.GetFrom() <= position && position <= end
		}
		end = b.GetFrom()
	}
	return position == 0
}

// tip is the branch that holds a world's last entry, or 0.
func tip(w *pb.WorldHeader) uint64 {
	if lineage := w.GetLineage(); len(lineage) > 0 {
		return lineage[len(lineage)-1].GetId()
	}
	return 0
}

// Member reports whether a player is in a team, or else once was.
func Member(team *pb.Charter, player link.Key) (member, former bool) {
	for _, m := range team.GetMembers() {
		if bytes.Equal(m.GetKey(), player[:]) {
			return m.GetChanges()%2 == 1, m.GetChanges()%2 == 0
		}
	}
	return false, false
}
