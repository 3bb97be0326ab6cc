package hub

import (
	"bytes"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// The rows of a trail. Each hunter has one, so that a step holds only those that changed.
const charterRow, profileRow, castRow, huntRow, hunterRow = "charter", "profile", "cast", "hunt", "hunter/"

// changedRows returns the rows that differ from the trail's state.
func (tr *trail) changedRows() (changed []*pb.Row) {
	rows := tr.rows()
	for key := range tr.state.Rows {
		if _, kept := rows[key]; !kept {
			rows[key] = nil
		}
	}
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		if !bytes.Equal(rows[key], tr.state.Rows[key]) {
			changed = append(changed, &pb.Row{Key: key, Value: rows[key]})
		}
	}
	return changed
}

// rows describes the team and its hunt. It leaves out the members' HP, which changes all the time.
func (tr *trail) rows() map[string][]byte {
	r := tr.room
	charter := r.lobby.Charter(r.team.Playing())
	charter.Profile = ""
	rows := map[string][]byte{charterRow: pb.Encode(charter), profileRow: []byte(r.team.Profile), castRow: pb.Encode(r.lobby.Cast(r.team, tr.bans()))}
	if r.hunt == nil {
		return rows
	}
	hunt := r.hunt.Row()
	for _, hunter := range drain(&hunt.Hunters) {
		hunter = proto.CloneOf(hunter)
		hunter.Vitals.Hp, hunter.Vitals.MaxHp = 0, 0
		rows[hunterRow+strconv.Itoa(int(hunter.Seat))] = pb.Encode(hunter)
	}
	hunt.Attended = 0
	rows[huntRow] = pb.Encode(hunt)
	return rows
}

// bans lists whom this host keeps out, in order of key. A host that keeps its teams may know thousands, and lists none.
func (tr *trail) bans() []link.Key {
	r := tr.room
	if r.config.Hosting == nil {
		return nil
	}
	banned := slices.Collect(maps.Keys(r.banned))
	for a := range r.lobby.Accounts.All() {
		if a.Banned() {
			banned = append(banned, a.Key)
		}
	}
	slices.SortFunc(banned, func(a, b link.Key) int { return bytes.Compare(a[:], b[:]) })
	return banned
}
