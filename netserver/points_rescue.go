package netserver

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// takePoints brings back what the store has lost and a restore point still holds.
func (s *Server) takePoints() {
	positions := map[uint64]uint64{}
	for _, info := range s.worldInfos() {
		positions[info.Header.GetId()] = info.Header.GetPosition()
	}
	// With no mending, a point beyond its world holds only changes that were never accepted.
	mended := len(s.Notices()) > 0
	folders, _ := os.ReadDir(s.library.history.dir) // VerifyWorlds reports one that cannot be read
	for _, folder := range folders {
		id, err := strconv.ParseUint(folder.Name(), 16, 64)
		if position, kept := positions[id]; err == nil && (mended || !kept) {
			s.takePoint(id, position)
		}
	}
}

// takePoint takes a world's newest readable point, if that is beyond a position.
func (s *Server) takePoint(id, position uint64) {
	points, _ := s.library.history.list(id)
	for _, p := range slices.Backward(points) {
		if p.position <= position {
			return
		}
		c, err := readCopy(p.path)
		if err != nil {
			continue
		}
		var outcome hub.Outcome
		var refusal *pb.Refusal
		// The point still has it, so nothing need wait for the disk.
		s.turn(func() { _, outcome, refusal = s.hub.Take(c, false) })
		if refusal != nil {
			s.config.Log.Warn("a restore point is left out", "file", p.path, "cause", refusal.GetReason())
		} else if outcome != hub.Known {
			s.tell(fmt.Sprintf("The world %q was still in its restore point of %s, so Lamplight has brought it back. If a teammate has a newer copy, it comes when they join.",
				c.World.Name, p.at.Local().Format("2 January 2006, 15:04")))
		}
		return
	}
}

func (s *Server) tell(notice string) {
	s.config.Log.Warn(notice)
	if err := s.store.Tell(notice); err != nil {
		s.config.Log.Warn("that notice could not be kept", "error", err)
	}
}
