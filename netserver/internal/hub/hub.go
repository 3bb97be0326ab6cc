// Package hub is a whole host as one state machine: it admits links, and joins
// the lobby, the hunts, the relay and the world logs to them.
//
// It owns no socket, clock, goroutine, disk or random source. A driver calls it
// from one goroutine at a time:
//
//	for {
//		select {
//		case a datagram arrives:   h.Receive(now, from, datagram)
//		case the batch is on disk: h.Saved()
//		case it could not be:      h.SaveFailed(failure) // and try it again
//		case a job has been run:   finish()
//		case next has come:
//		}
//		next = h.Flush(now) // calls Carrier.WriteTo, and Write with new changes
//	}
//
// One batch is with the driver at a time, and whatever changes meanwhile goes in
// the next, so every team shares each flush. Whatever must not be said before it
// is on disk waits in the gate; nothing else waits. No event does work the size of
// a world: that is a Job for the driver, or is done a slice at a time.
//
// Hub only wires the parts and gives them their turn. Each part uses only those in
// the rows below its own:
//
//	router                       takes each link's messages
//	admission, offers, seeder    let links in, and take their uploads
//	mover                        takes a team over, hands one over, and looks for those that have left
//	importer, silence            bring a whole world in, and find who has stopped answering
//	rooms, room, snapshots       a team's links, hunt and world; a room's planner, trail and move let it change hosts
//	door, holds, sequencer       knocks, messages that wait for a job, a world's entries
//	seating, herald              the short ways into a team, and who did what
//	answers, presence, streams   what is sent in batches, or at a rate
//	conns, gate, uploads, turn   the links, the wait for the disk, memory, the clock
package hub

import (
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/internal/words"
	"github.com/lamplight-coop/lamplight/internal/worldcopy"
	"github.com/lamplight-coop/lamplight/netserver/internal/catalogue"
	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/relay"
	"github.com/lamplight-coop/lamplight/netserver/internal/worldlog"
	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// maxHostName leaves room for any player's name and a few words around it.
const maxHostName = 128

// Config is what a hub is made from.
type Config struct {
	Identity    link.Identity
	Name, Build string
	// Open admits anyone without a knock.
	Open    bool
	Rand    io.Reader
	Carrier link.Carrier
	// LauncherSecret, if set, is in the Hello of the host's own launcher. No other launcher may use the host's key.
	LauncherSecret []byte
	// SeatGuests gives a launcher that comes by the invite link a seat in the host's team, if it wants one.
	SeatGuests bool
	// HoldHunts gives a stored hunt its whole time to be joined, however long the host was off.
	HoldHunts bool
	// Hosting, if set, lets teams move away. Its Desk must not block or call the hub.
	Hosting *succession.Hosting
	// Write starts making changes durable. It must not block or call the hub.
	Write func(*kv.Changes)
	// Run starts a job, on the same terms.
	Run func(Job)
	// NewerBuild, if set, hears of a launcher with a newer build, on the same terms.
	NewerBuild func(build string)
	// Replacing, if set, gets a world that a copy is about to replace, likewise.
	Replacing func(old *worldcopy.Copy)
	Log       *slog.Logger
}

// Counters says what the hub has dropped.
type Counters struct {
	// Packets counts game packets by verdict.
	Packets relay.Tally
	// Malformed and OutOfTurn count messages that were ignored.
	Malformed, OutOfTurn uint64
	// Refused counts links that were turned away or dropped.
	Refused uint64
}

// Hub is one host.
type Hub struct {
	core
	links  *link.Server
	server *serverRow

	router    *router
	admission *admission
	importer  *importer
	rooms     *rooms
	door      *door
	silence   *silence
	answers   *answers
	mover     *mover
}

// New loads a host from its stored rows.
func New(now time.Time, config Config, rows kv.Reader) (*Hub, error) {
	h := &Hub{core: core{turn: &turn{now: now}, config: &config, gate: &gate{}}, router: &router{}}
	h.conns = &conns{turn: h.turn, config: h.config, players: map[link.Key]*player{}, dropped: map[link.Key]words.Message{}}
	h.SetName(config.Name)
	h.spells = &spells{config: h.config}
	h.links = link.NewServer(link.ServerConfig{
		Identity: config.Identity, Rand: config.Rand, Carrier: config.Carrier, Handler: h.router,
	})
	if err := h.load(rows); err != nil {
		return nil, err
	}
	h.nextSweep = now
	return h, nil
}

// wire makes the parts, from the lowest up, once the lobby and the catalogue are loaded.
func (h *Hub) wire() {
	c := h.core
	uploads, streams, presence := &uploads{}, &streams{turn: c.turn}, &presence{turn: c.turn, conns: c.conns, lobby: c.lobby}
	herald := &herald{c}
	sequencer := &sequencer{catalogue: c.catalogue, gate: c.gate, untold: map[*worldlog.Log][]told{}}
	holds := &holds{core: c}
	h.answers = &answers{turn: c.turn, conns: c.conns}
	h.door = &door{core: c, pace: map[[16]byte]*rate.Limiter{}}
	h.rooms = &rooms{
		services: &services{
			core: c, presence: presence, sequencer: sequencer, streams: streams, uploads: uploads, herald: herald, seating: &seating{core: c, herald: herald},
			banned: map[link.Key]bool{}, inherited: map[uint64]*inheritance{},
		},
		byTeam: map[uint64]*room{}, seated: map[link.Key]*room{},
	}
	h.silence = &silence{core: c, rooms: h.rooms}
	h.importer = &importer{core: c, rooms: h.rooms, server: h.server}
	h.mover = &mover{core: c, rooms: h.rooms, importer: h.importer, holds: holds}
	holds.doubts = h.rooms.doubts
	h.admission = &admission{core: c, door: h.door, rooms: h.rooms, silence: h.silence, presence: presence, uploads: uploads, server: h.server}
	*h.router = router{
		core: c, admission: h.admission, rooms: h.rooms, holds: holds,
		snapshots: &snapshots{core: c, streams: streams},
		offers:    &offers{core: c, uploads: uploads, importer: h.importer},
		seeder:    &seeder{core: c, uploads: uploads, importer: h.importer, holds: holds},
	}
}

// Receive takes one datagram, and may overwrite it.
func (h *Hub) Receive(now time.Time, from netip.AddrPort, datagram []byte) {
	h.now = now
	switch {
	case succession.Is(succession.FromDesk, datagram):
		h.mover.receive(from, datagram)
	case !succession.Is(succession.ToDesk, datagram):
		h.links.Receive(now, from, datagram)
	case h.config.Hosting != nil && h.config.Hosting.Desk != nil:
		h.config.Hosting.Desk(from, datagram)
	}
}

// SetNow gives the time of an event that brings none. It goes before that event.
func (h *Hub) SetNow(now time.Time) { h.now = now }

// Close says goodbye on every link. Hunts stay as they are, to be continued.
func (h *Hub) Close(now time.Time) {
	h.router.closed = true
	for _, p := range slices.Concat(h.conns.admitted, h.conns.strangers) {
		h.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Stopping{Stopping: &pb.Stopping{}}})
	}
	h.links.Close(now)
}

// Catalogue is the host's worlds. After changing them, call WhenSaved and Flush.
func (h *Hub) Catalogue() *catalogue.Catalogue { return h.catalogue }

// Take meets a copy with the host's worlds, and calls done with the result. Flush next.
func (h *Hub) Take(c *worldcopy.Copy, from catalogue.Source, done func(catalogue.Taken)) {
	h.importer.take(c, from, done)
}

// Restore takes a world back to an earlier point, and calls done with the result. Flush next.
func (h *Hub) Restore(id, position uint64, point *worldcopy.Copy, done func(*pb.Refusal)) {
	h.importer.restore(id, position, point, done)
}

// Secret is the secret of the invite link.
func (h *Hub) Secret() invite.Secret { return invite.Secret(h.server.InviteSecret) }

// Name is the host's name.
func (h *Hub) Name() string { return h.config.Name }

// SetName renames the host.
func (h *Hub) SetName(name string) {
	h.config.Name = label.Safe(name, maxHostName)
	for _, p := range slices.Concat(h.conns.admitted, h.conns.strangers) {
		h.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_HostRenamed{HostRenamed: &pb.HostRenamed{Name: h.config.Name}}})
	}
}

// Players is how many players are online.
func (h *Hub) Players() int { return len(h.conns.players) }

// Counters returns what has been dropped so far.
func (h *Hub) Counters() Counters { return h.counters }

// Links is the hub's end of every link, for its counters.
func (h *Hub) Links() *link.Server { return h.links }
