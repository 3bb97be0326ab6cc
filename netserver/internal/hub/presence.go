package hub

import (
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/lobby"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// Changes are gathered for presenceEvery, or on a crowded host for
	// presencePerLink times its links. All the lists together so cost a bounded
	// number of messages a second, each of bounded size.
	presenceEvery   = 100 * time.Millisecond
	presencePerLink = 2 * time.Millisecond
)

// presence is the list of who is online, which every link shares.
type presence struct {
	listed     []*lobby.Account
	unlisted   int
	changed    kv.Dirty[*lobby.Account]
	last, next time.Time
}

func (h *Hub) presenceChanged(a *lobby.Account) {
	h.presence.changed.Mark(a)
	h.presence.next = h.presence.last.Add(max(presenceEvery, time.Duration(len(h.admitted))*presencePerLink))
}

// worthListing picks the newest arrivals, those who have no team first.
func (h *Hub) worthListing() (accounts []*lobby.Account) {
	for _, inTeam := range []bool{false, true} {
		for _, p := range slices.Backward(h.admitted) {
			if len(accounts) < pb.MaxListed && (p.account.Team != nil) == inTeam && (p.game != nil || h.players[p.account.Key].game == nil) {
				accounts = append(accounts, p.account)
			}
		}
	}
	return accounts
}

func (h *Hub) tellPresence() {
	pr := &h.presence
	before, changed := pr.listed, pr.changed.Take()
	pr.last, pr.next, pr.listed = h.now, time.Time{}, h.worthListing()
	pr.unlisted = len(h.players) - len(pr.listed)

	m := &pb.Players{Unlisted: uint32(pr.unlisted)}
	for _, a := range before {
		if !slices.Contains(pr.listed, a) {
			m.Offline = append(m.Offline, a.Key[:])
		}
	}
	for _, a := range pr.listed {
		if !slices.Contains(before, a) || slices.Contains(changed, a) {
			m.Online = append(m.Online, a.Player())
		}
	}
	h.tellPlayers(h.admitted, m)
	for _, a := range changed {
		if !slices.Contains(pr.listed, a) { // players always see themselves
			h.tellPlayers(h.linksOf(a.Key), &pb.Players{Online: []*pb.Player{a.Player()}, Unlisted: m.Unlisted})
		}
	}
}

func (h *Hub) tellPlayers(peers []*peer, m *pb.Players) {
	message := pb.Encode(&pb.ToPlayer{Body: &pb.ToPlayer_Players{Players: m}})
	for i, p := range peers {
		if p.listed { // spread out, so that no hunt waits behind a thousand lists
			h.sendWithin(time.Duration(i)*presencePerLink/4, p, message)
		}
	}
}

// list starts or stops sending p who is online. A game in a hunt has better
// uses for its link.
func (h *Hub) list(p *peer) {
	if p.listed == !p.hunting {
		return
	}
	m := &pb.Players{Clear: true}
	if p.listed = !p.hunting; p.listed {
		m.Online, m.Unlisted = []*pb.Player{p.account.Player()}, uint32(h.presence.unlisted)
		for _, a := range h.presence.listed {
			if a != p.account && a.Online() {
				m.Online = append(m.Online, a.Player())
			}
		}
	}
	h.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Players{Players: m}})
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
