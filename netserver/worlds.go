package netserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/hub"
	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/proto/profile"
	"github.com/lamplight-coop/lamplight/proto/worldfile"
)

var errNoWorld = errors.New("there is no such world on this PC")

// World describes a world on this PC. In JSON, ID and Team are as FormatID has them.
type World struct {
	ID       uint64   `json:"id"`
	Team     uint64   `json:"team"`
	Name     string   `json:"name"`
	TeamName string   `json:"teamName"`
	Game     string   `json:"game"`
	Members  []string `json:"members"`
	// Played is when it last changed, and zero if it never has.
	Played   time.Time `json:"played,omitzero"`
	Position uint64    `json:"position"`
	Flags    int       `json:"flags"`
	Items    int       `json:"items"`
	Kills    int       `json:"kills"`
	Bosses   int       `json:"bosses"`
	Slain    uint64    `json:"slain"`
	// Picked says that it is the one that its team plays.
	Picked  bool `json:"picked"`
	Hunting bool `json:"hunting"`
	Deleted bool `json:"deleted"`
	// Rival says that it is a fork that the leader has yet to choose for or against.
	Rival bool `json:"rival"`
}

// FormatID writes a world's or a team's id as 16 hex digits.
func FormatID(id uint64) string { return fmt.Sprintf("%016x", id) }

type plainWorld World

// jsonWorld has its ids as text, because JavaScript's numbers hold only 53 bits.
type jsonWorld struct {
	ID   string `json:"id"`
	Team string `json:"team"`
	plainWorld
}

// MarshalJSON implements [json.Marshaler].
func (w World) MarshalJSON() ([]byte, error) {
	return json.Marshal(jsonWorld{FormatID(w.ID), FormatID(w.Team), plainWorld(w)})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (w *World) UnmarshalJSON(data []byte) (err error) {
	var read jsonWorld
	if err = json.Unmarshal(data, &read); err != nil {
		return err
	}
	*w = World(read.plainWorld)
	if w.ID, err = strconv.ParseUint(read.ID, 16, 64); err == nil {
		w.Team, err = strconv.ParseUint(read.Team, 16, 64)
	}
	return err
}

// Worlds lists every world, deleted ones too: by team, oldest first.
func (s *Server) Worlds() []World {
	worlds, games := []World{}, gameNames{}
	for _, info := range s.worldInfos() {
		worlds = append(worlds, describeWorld(info, games))
	}
	return worlds
}

// RenameWorld gives a world a name that its team does not have yet.
func (s *Server) RenameWorld(id uint64, name string) error {
	return s.change(func() *pb.Refusal { return s.hub.RenameWorld(id, name) })
}

// DeleteWorld hides a world from its team, or brings it back. Nothing in it is erased.
func (s *Server) DeleteWorld(id uint64, deleted bool) error {
	return s.change(func() *pb.Refusal { return s.hub.DeleteWorld(id, deleted) })
}

// ExportWorld returns a world's file, with its team.
func (s *Server) ExportWorld(id uint64) ([]byte, error) {
	c := s.export(id)
	if c == nil {
		return nil, errNoWorld
	}
	return worldfile.Encode(c), nil
}

// What an import did.
const (
	// ImportKnown: this PC has that world already, as far on or further.
	ImportKnown = "known"
	// ImportAdded: the world is new here.
	ImportAdded = "added"
	// ImportContinued: the file went on from the world here, and took its place.
	ImportContinued = "continued"
	// ImportForked: both were played on, and both are kept.
	ImportForked = "forked"
)

// ImportWorld takes a world's file, and returns the world that holds it here and
// one of the Import outcomes. A file that is refused changes nothing.
func (s *Server) ImportWorld(file []byte) (world World, outcome string, err error) {
	c, err := worldfile.Decode(file)
	if err != nil {
		return World{}, "", err
	}
	var id uint64
	var taken hub.Outcome
	err = s.change(func() (refusal *pb.Refusal) {
		id, taken, refusal = s.hub.Take(c, true)
		return refusal
	})
	if err != nil {
		return World{}, "", err
	}
	s.makePoints(time.Now(), pointEvery)
	world, err = s.world(id)
	return world, map[hub.Outcome]string{
		hub.Known: ImportKnown, hub.Added: ImportAdded, hub.Continued: ImportContinued, hub.Forked: ImportForked,
	}[taken], err
}

// VerifyWorlds checks each world against its digest, and reads back each of its
// restore points. Its error names everything that is wrong.
func (s *Server) VerifyWorlds() error {
	l := &s.library
	l.mu.Lock()
	defer l.mu.Unlock()
	var problems []error
	for _, w := range s.Worlds() {
		if c := s.export(w.ID); c != nil {
			if _, err := worldfile.Decode(worldfile.Encode(c)); err != nil {
				problems = append(problems, fmt.Errorf("%s (%s) is damaged, so restore an earlier point: %w", w.Name, FormatID(w.ID), err))
			}
		}
		points, err := l.history.list(w.ID)
		problems = append(problems, err)
		for _, p := range points {
			if _, err := readCopy(p.path); err != nil {
				delete(l.history.described, p.path)
				problems = append(problems, fmt.Errorf("a restore point of %s cannot be read; the world does not need it, so delete %s", w.Name, p.path))
			}
		}
	}
	return errors.Join(problems...)
}

func (s *Server) worldInfos() []hub.WorldInfo {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hub.Worlds()
}

func (s *Server) export(id uint64) *pb.WorldCopy {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hub.Export(id)
}

func (s *Server) world(id uint64) (World, error) {
	for _, info := range s.worldInfos() {
		if info.Header.GetId() == id {
			return describeWorld(info, gameNames{}), nil
		}
	}
	return World{}, errNoWorld
}

func describeWorld(info hub.WorldInfo, games gameNames) World {
	header, n := info.Header, info.Summary
	w := World{
		ID: header.GetId(), Team: header.GetTeam(), Name: header.GetName(), TeamName: info.Team.GetName(),
		Game: games.of(info.Team.GetProfile()), Members: []string{}, Position: header.GetPosition(),
		Flags: int(n.GetFlags()), Items: int(n.GetItems()), Kills: int(n.GetKills()), Bosses: int(n.GetBosses()), Slain: n.GetSlain(),
		Picked: info.Picked, Hunting: info.Hunting, Deleted: header.GetDeleted(), Rival: header.GetRival(),
	}
	if header.GetPlayed() > 0 {
		w.Played = time.UnixMilli(min(header.GetPlayed(), lastDate))
	}
	for _, m := range info.Team.GetMembers() {
		if m.GetChanges()%2 == 1 {
			w.Members = append(w.Members, m.GetName())
		}
	}
	return w
}

// lastDate, in the year 9999, keeps a copy's wrong clock within what JSON can say.
const lastDate = 253402000000000

// gameNames parses each profile once: most teams play the same one.
type gameNames map[string]string

func (g gameNames) of(text string) string {
	if _, known := g[text]; !known {
		if rules, err := profile.Parse([]byte(text)); err == nil {
			g[text] = rules.Name
		}
	}
	return g[text]
}
