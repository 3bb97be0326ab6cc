package hub

import (
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// presenceEvery gathers arrivals, so that a crowd costs each link a few
	// messages a second, not one for each player.
	presenceEvery = 100 * time.Millisecond
	// playersPerMessage keeps a Players message far below link.MaxControl.
	playersPerMessage = 1000
)

// presence is what the lists of who is online have yet to be told.
type presence struct {
	changed    kv.Dirty[*lobby.Account]
	last, next time.Time
}

func (h *Hub) presenceChanged(a *lobby.Account) {
	h.presence.changed.Mark(a)
	h.presence.next = h.presence.last.Add(presenceEvery)
}

func (h *Hub) tellPresence() {
	h.presence.last, h.presence.next = h.now, time.Time{}
	for _, message := range playersMessages(h.presence.changed.Take(), false) {
		for _, p := range h.admitted {
			if p.listed {
				h.sendEncoded(p, message)
			}
		}
	}
}

// list starts or stops sending p who is online. A game in a hunt has better
// uses for its link.
func (h *Hub) list(p *peer) {
	if p.listed == !p.hunting {
		return
	}
	p.listed = !p.hunting
	var online []*lobby.Account
	for _, other := range h.admitted {
		if pl := h.players[other.account.Key]; p.listed && (other == pl.game || pl.game == nil) {
			online = append(online, other.account)
		}
	}
	for _, message := range playersMessages(online, true) {
		h.sendEncoded(p, message)
	}
}

func playersMessages(accounts []*lobby.Account, whole bool) (messages [][]byte) {
	add := func(some []*lobby.Account) {
		m := &pb.Players{Clear: whole && len(messages) == 0}
		for _, a := range some {
			if a.Online() {
				m.Online = append(m.Online, a.Player())
			} else {
				m.Offline = append(m.Offline, a.Key[:])
			}
		}
		messages = append(messages, pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Players{Players: m}}))
	}
	for some := range slices.Chunk(accounts, playersPerMessage) {
		add(some)
	}
	if whole && len(accounts) == 0 {
		add(nil)
	}
	return messages
}

// tellInvitations sends a player their invitations as they are now, once that
// is on disk.
func (h *Hub) tellInvitations(a *lobby.Account) {
	message := pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Invitations{Invitations: h.lobby.Invitations(a)}})
	h.whenSavedOrFailing(func() {
		for _, p := range h.linksOf(a.Key) {
			h.sendEncoded(p, message)
		}
	})
}
