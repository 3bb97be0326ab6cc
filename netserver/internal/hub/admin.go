package hub

import (
	"iter"

	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/refuse"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// The host's own powers. The driver calls them like any other event: Flush next.

// WhenSaved calls done, from a later Saved or Flush, once all changes so far are on disk.
func (h *Hub) WhenSaved(done func()) {
	h.rooms.publish()
	h.gate.afterSave(driverTask(done))
}

// Accounts yields, in no order, every player whom the host knows.
func (h *Hub) Accounts() iter.Seq[*lobby.Account] { return h.lobby.Accounts.All() }

// Abandoned is how many teams ClearAbandoned would erase.
func (h *Hub) Abandoned() int { return len(h.lobby.Abandoned()) }

// Version changes with the accounts, the knocks, the hunts, the teams, their lists of worlds and the host's addresses.
func (h *Hub) Version() uint64 { return h.version + h.lobby.Version() }

// Knocking returns who waits to be let in.
func (h *Hub) Knocking() []*pb.Player { return h.door.knocks().GetKnocks().GetWaiting() }

// Hunts is how many hunts have a game in them, or are waiting for their games.
func (h *Hub) Hunts() (n int) {
	for _, r := range h.rooms.list {
		if r.hunt != nil && (r.hunt.Attended() || !r.hunt.Together() && len(r.peers) > 0) {
			n++
		}
	}
	return n
}

// AnswerKnock lets a waiting player in, or turns them away.
func (h *Hub) AnswerKnock(key link.Key, admit bool) *pb.Refusal {
	return h.admission.answerKnock(key, admit, nil)
}

// Remove disconnects a player, who must knock or bring a link to come back.
func (h *Hub) Remove(key link.Key) *pb.Refusal {
	account, refusal := h.guest(key)
	if refusal == nil && !account.Banned() {
		h.lobby.SetStanding(account, record.Standing_STANDING_REMOVED)
		h.turnAway(key, refused(pb.Refused_CAUSE_REMOVED, "join.removed"))
	}
	return refusal
}

// Ban keeps a player out, even one who has only knocked.
func (h *Hub) Ban(key link.Key) *pb.Refusal {
	for _, p := range h.door.waiting(key) {
		h.lobby.Accounts.Register(key, p.name())
	}
	account, refusal := h.guest(key)
	if refusal == nil {
		team := account.Team
		announce := h.rooms.herald.foreseeRemoval(&pb.Player{Key: h.config.Identity.Public[:], Name: h.config.Name}, team, account)
		if h.lobby.SetStanding(account, record.Standing_STANDING_BANNED); team != nil {
			announce()
		}
		h.turnAway(key, banned())
	}
	return refusal
}

// Unban lets a player knock, or use a link, again.
func (h *Hub) Unban(key link.Key) *pb.Refusal {
	account := h.lobby.Accounts.Get(key)
	if h.rooms.banned[key] {
		if delete(h.rooms.banned, key); !account.Banned() {
			return nil
		}
	}
	if !account.Banned() {
		return refuse.NotNow("refusal.not_banned")
	}
	h.lobby.SetStanding(account, record.Standing_STANDING_REMOVED)
	return nil
}

// SetKeeper names a player to answer knocks from their own launcher, or takes that back.
func (h *Hub) SetKeeper(key link.Key, keeper bool) *pb.Refusal {
	account, refusal := h.guest(key)
	if refusal != nil {
		return refusal
	}
	if keeper && !account.Welcome() {
		return refuse.NotNow("refusal.not_let_in", "player", account.Name())
	}
	h.lobby.Accounts.SetKeeper(account, keeper)
	knocks := &pb.ToPlayer{Body: &pb.ToPlayer_Knocks{Knocks: &pb.Knocks{}}}
	if keeper {
		knocks = h.door.knocks()
	}
	for _, p := range h.conns.linksOf(key) {
		h.conns.send(p, knocks)
	}
	return nil
}

// RevokeLink replaces the invite link's secret. Those who are in stay in.
func (h *Hub) RevokeLink() {
	h.config.random(h.server.InviteSecret)
	h.server.unsaved = true
}

// guest finds the account of anyone but the host.
func (h *Hub) guest(key link.Key) (*lobby.Account, *pb.Refusal) {
	account := h.lobby.Accounts.Get(key)
	switch {
	case key == h.config.Identity.Public:
		return nil, refuse.Invalid("refusal.is_host")
	case account == nil:
		return nil, refuse.NotNow("refusal.unknown_player")
	}
	return account, nil
}

func (h *Hub) turnAway(key link.Key, why *pb.Refused) {
	for _, p := range append(h.conns.linksOf(key), h.door.waiting(key)...) {
		h.conns.dismiss(p, why)
	}
}
