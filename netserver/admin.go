package netserver

import (
	"errors"
	"time"

	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// saveWait is how long the host's own changes wait for the disk before saying so.
const saveWait = 5 * time.Second

var errStopped = errors.New("hosting has stopped")

// Player is someone whom the host knows, or who knocks.
type Player struct {
	Key    link.Key `json:"key"`
	Name   string   `json:"name"`
	Online bool     `json:"online"`
	// Keeper says that the host has named them to answer knocks.
	Keeper bool `json:"keeper"`
	// Code is on the screen of a player who knocks.
	Code string `json:"code,omitempty"`
}

// Status is who is at the host.
type Status struct {
	// Players are those who have been let in: the online ones first, then by name.
	Players []Player `json:"players"`
	Knocks  []Player `json:"knocks"`
	Bans    []Player `json:"bans"`
	// Removed are those who must knock, or bring a link, again.
	Removed []Player `json:"removed"`
	// Hunts counts those that a restart would interrupt.
	Hunts int `json:"hunts"`
}

// Status returns who is at the host.
func (s *Server) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := Status{Players: []Player{}, Knocks: []Player{}, Bans: []Player{}, Removed: []Player{}, Hunts: s.hub.Hunts()}
	var offline []Player
	for _, account := range s.hub.Accounts() {
		player := Player{Key: account.Key, Name: account.Name(), Online: account.Online(), Keeper: account.Keeper()}
		switch {
		case account.Banned():
			status.Bans = append(status.Bans, player)
		case !account.Welcome():
			status.Removed = append(status.Removed, player)
		case player.Online:
			status.Players = append(status.Players, player)
		default:
			offline = append(offline, player)
		}
	}
	status.Players = append(status.Players, offline...)
	for _, waiting := range s.hub.Knocking() {
		key := link.Key(waiting.GetKey())
		status.Knocks = append(status.Knocks, Player{Key: key, Name: waiting.GetName(), Code: invite.KnockCode(s.config.Identity.Public, key)})
	}
	return status
}

// AnswerKnock lets a waiting player in, or turns them away.
func (s *Server) AnswerKnock(player link.Key, admit bool) error {
	return s.change(func() *pb.Refusal { return s.hub.AnswerKnock(player, admit) })
}

// Remove disconnects a player. They keep their seat, and must knock or bring an
// invite link to come back.
func (s *Server) Remove(player link.Key) error {
	return s.change(func() *pb.Refusal { return s.hub.Remove(player) })
}

// Ban disconnects a player, frees their seat and keeps their key out.
func (s *Server) Ban(player link.Key) error {
	return s.change(func() *pb.Refusal { return s.hub.Ban(player) })
}

// Unban lets a banned player knock, or use an invite link, again.
func (s *Server) Unban(player link.Key) error {
	return s.change(func() *pb.Refusal { return s.hub.Unban(player) })
}

// SetKeeper names a player to answer knocks from their own launcher, or takes that back.
func (s *Server) SetKeeper(player link.Key, keeper bool) error {
	return s.change(func() *pb.Refusal { return s.hub.SetKeeper(player, keeper) })
}

// RevokeLink makes every invite link so far useless; Link gives the new one.
// Players who are in already stay in.
func (s *Server) RevokeLink() error {
	return s.change(func() *pb.Refusal {
		s.hub.RevokeLink()
		return nil
	})
}

// change makes one of the host's own changes, and waits until it is on disk.
// Its error is worded for the player.
func (s *Server) change(act func() *pb.Refusal) error {
	result := make(chan error, 1)
	s.turn(func() {
		if refusal := act(); refusal != nil {
			result <- errors.New(refusal.GetReason())
		} else {
			s.hub.WhenSaved(func() { result <- nil })
		}
	})
	select {
	case err := <-result:
		return err
	case <-s.stopping:
		return errStopped
	case <-time.After(saveWait):
		return errors.New("that holds for now, but the disk has not taken it yet; free some space before you stop hosting")
	}
}
