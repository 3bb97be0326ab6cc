package worldfile

import (
	"bytes"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/world"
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

// Landmark is where a world stands now.
func Landmark(w *pb.WorldHeader) *pb.Landmark {
	return &pb.Landmark{Branch: tip(w), Position: w.GetPosition()}
}

// Settled reports whether a leader has chosen between two forks.
func Settled(a, b *pb.WorldHeader) bool {
	chosen := func(one, other *pb.WorldHeader) bool {
		return slices.ContainsFunc(one.GetBeside(), func(l *pb.Landmark) bool {
			return Passed(other, l.GetBranch(), l.GetPosition()) && !Passed(one, l.GetBranch(), l.GetPosition())
		})
	}
	return chosen(a, b) || chosen(b, a)
}

// At returns the header that describes a state, which the world has passed through.
func At(w *pb.WorldHeader, state *world.State) *pb.WorldHeader {
	w = proto.CloneOf(w)
	w.Position, w.Digest = state.Position, state.Digest()
	w.Lineage = slices.DeleteFunc(w.Lineage, func(b *pb.Branch) bool { return b.GetFrom() >= w.Position })
	return w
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
