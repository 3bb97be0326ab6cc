package hub

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/internal/succession"
	"github.com/lamplight-coop/lamplight/internal/worldcopy"
	"github.com/lamplight-coop/lamplight/netserver/internal/catalogue"
	"github.com/lamplight-coop/lamplight/netserver/internal/hunt"
	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/refuse"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// inheritance is an estate with its rows read.
type inheritance struct {
	*succession.Estate
	world *worldcopy.Copy // nil if the estate has none
	cast  *record.Cast
	hunt  *record.Hunt
}

func readEstate(e *succession.Estate) (*inheritance, error) {
	in := &inheritance{Estate: e, cast: &record.Cast{}, hunt: &record.Hunt{}}
	if e.Facts == nil {
		return in, nil
	}
	rows, charter := e.State.Rows, &pb.Charter{}
	err := errors.Join(pb.Decode(rows[charterRow], charter), pb.Decode(rows[castRow], in.cast), pb.Decode(rows[huntRow], in.hunt))
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		if hunter := new(record.Hunter); strings.HasPrefix(key, hunterRow) {
			err = errors.Join(err, pb.Decode(rows[key], hunter))
			if int(hunter.Seat) < len(e.Vitals) && hunter.Vitals != nil {
				hunter.Vitals.Hp, hunter.Vitals.MaxHp = e.Vitals[hunter.Seat].GetHp(), e.Vitals[hunter.Seat].GetMaxHp()
			}
			in.hunt.Hunters = append(in.hunt.Hunters, hunter)
		}
	}
	if err != nil {
		return nil, err
	}
	if charter.Profile = string(rows[profileRow]); charter.Id != e.Team {
		return nil, errors.New("it is of another team")
	}
	if in.world, err = worldcopy.FromHead(charter, e.Header); err == nil {
		in.world.Facts = e.Facts.Clone()
	}
	return in, err
}

// Prepare stores an estate's world, and calls done with the result. Flush next.
func (h *Hub) Prepare(e *succession.Estate, done func(*pb.Refusal)) {
	h.mover.store(e, func(_ *inheritance, taken catalogue.Taken) { done(taken.Refusal) })
}

// Adopt makes this the host of an estate's team, and calls done when that is on disk. Flush next.
func (h *Hub) Adopt(e *succession.Estate, done func(*pb.Refusal)) {
	if r := h.rooms.byTeam[e.Team]; r != nil && r.hunt != nil {
		r.endHunt() // it is from before the team left, though its id may be the same
	}
	if team := h.lobby.Team(e.Team); team != nil {
		h.lobby.EndHunt(team)
	}
	h.mover.store(e, func(in *inheritance, taken catalogue.Taken) {
		team := h.lobby.Team(e.Team)
		switch {
		case taken.Refusal != nil:
			done(taken.Refusal)
		case team == nil:
			done(refuse.NotNow("refusal.nothing_to_take_over"))
		default:
			h.mover.adopt(team, in, taken.World)
			h.WhenSaved(func() { done(nil) })
		}
	})
}

func (mv *mover) store(e *succession.Estate, then func(*inheritance, catalogue.Taken)) {
	switch in, err := readEstate(e); {
	case err != nil:
		then(nil, catalogue.Taken{Refusal: refuse.Invalid("refusal.bad_copy", "cause", err)})
	case in.world == nil:
		then(in, catalogue.Taken{})
	default:
		mv.catalogue.CatchUp(in.world, e.Recent)
		mv.importer.take(in.world, catalogue.Source{}, func(taken catalogue.Taken) { then(in, taken) })
	}
}

// adopt goes on in one of the team's worlds. For 0, the team goes on from whatever this PC has.
func (mv *mover) adopt(team *lobby.Team, in *inheritance, world uint64) {
	mv.lobby.Edit(team, func(row *record.Team) {
		row.Spell, row.Contacts, row.Seen, row.AloneSince = in.Spell, in.Contacts, mv.now.UnixMilli(), 0
	})
	mv.lobby.Touch(team)
	if r := mv.rooms.byTeam[team.Id]; r != nil {
		r.move, r.planner.plan = move{room: r, opened: mv.now}, nil
		r.trail.restart(nil)
	}
	log := mv.catalogue.Log(world)
	if game, kept := team.GameOf(world); !kept || game.Waits() {
		return
	}
	mv.lobby.Pick(team, world)
	mv.lobby.Recast(team, in.cast)
	if team.FormerWorld = 0; world != in.Header.Id {
		team.FormerWorld = in.Header.Id
	}
	for _, theirs := range in.cast.GetAccounts() {
		key, _ := link.KeyFromBytes(theirs.Key)
		if a := mv.lobby.Accounts.Get(key); theirs.Standing == record.Standing_STANDING_BANNED {
			mv.rooms.banned[key] = true
		} else if a != nil && a.Team == team {
			mv.lobby.Accounts.SetLedger(a, ledger.Bare(ledger.Inherited(in.State, key)))
			log.SetLedger(key, ledger.Inherited(in.State, key))
		}
	}
	log.Inherit(in.Facts, in.Recent)
	if mv.catalogue.Changed(log); team.Hunting {
		mv.rooms.sequencer.order(log, log.Resume(mv.now, team.Rules, team.Hunt, in.Spell.GetOrigin() != pb.Spell_ORIGIN_BUTTON))
	}
	mv.rooms.publish()
	mv.rooms.inherited[team.Id] = in
	mv.gate.afterSave(driverTask(func() { mv.settleIn(team.Id) }))
}

// settleIn gives a room, now that it shows the adopted team, the team's chat.
func (mv *mover) settleIn(team uint64) {
	r, in := mv.rooms.byTeam[team], mv.rooms.inherited[team]
	if delete(mv.rooms.inherited, team); r == nil || in == nil {
		return
	}
	r.chat.trim(0)
	r.chat.lines = slices.Clone(in.State.Chat)
	r.chats.Mark(r.chat)
}

// resumeInherited goes on with the last host's hunt, and reports whether there was one.
func (r *room) resumeInherited() bool {
	in := r.inherited[r.team.Id]
	if in == nil {
		return false
	}
	if in.hunt.Id != r.team.Hunt {
		in.hunt = &record.Hunt{Id: r.team.Hunt}
	}
	resumed, err := hunt.Inherit(r.now, in.hunt, in.Games, r)
	if err != nil {
		return false
	}
	r.beginHunt(resumed)
	resumed.DropGone()
	return true
}

// translate gives a proposal that was made at the last host the id that its world has here.
func (p *peer) translate(m *pb.Propose) {
	if m == nil || p.room == nil {
		return
	}
	if team := p.room.team; team.FormerWorld != 0 && m.World == team.FormerWorld && m.Hunt == team.Hunt {
		m.World = team.World
	}
}
