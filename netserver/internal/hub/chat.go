package hub

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/netserver/internal/kv"
	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/netserver/internal/record"
	"github.com/lamplight-coop/lamplight/netserver/internal/refuse"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// A member may say this much: faster than anyone types, too slow to drown the rest.
const (
	chatEvery = 500 * time.Millisecond
	chatBurst = 10
)

// chat is a team's last lines. They are stored, so that a restarted host shows what its guests do.
type chat struct {
	team  uint64
	lines []*pb.ChatLine
	first uint64 // the number of lines[0]
	// The disk has the lines from savedFrom, and before savedTo.
	savedFrom, savedTo uint64
}

// trim keeps the newest lines, and reports whether there were more.
func (c *chat) trim(keep int) bool {
	extra := max(0, len(c.lines)-keep)
	c.lines, c.first = c.lines[extra:], c.first+uint64(extra)
	return extra > 0
}

func (c *chat) save(batch *kv.Batch) {
	key, end := func(number uint64) string { return record.ChatPrefix(c.team) + record.ID(number) }, c.first+uint64(len(c.lines))
	for number := c.savedFrom; number < min(c.first, c.savedTo); number++ {
		batch.Delete(key(number))
	}
	for number := max(c.first, c.savedTo); number < end; number++ {
		batch.Put(key(number), pb.Encode(c.lines[number-c.first]))
	}
	c.savedFrom, c.savedTo = c.first, end
}

// loadChats gives each room its lines, and deletes those of a team that has no room.
func (rs *rooms) loadChats(rows kv.Reader) error {
	return record.Each(rows, record.ChatsPrefix, func(key string, line *pb.ChatLine) error {
		var team, number uint64
		if _, err := fmt.Sscanf(key, record.ChatsPrefix+"%x/%x", &team, &number); err != nil {
			return err
		}
		r := rs.byTeam[team]
		if r == nil {
			rs.chats.Mark(&chat{team: team, first: number + 1, savedFrom: number, savedTo: number + 1})
			return nil
		}
		if len(r.chat.lines) == 0 {
			r.chat.first, r.chat.savedFrom = number, number
		}
		r.chat.lines, r.chat.savedTo = append(r.chat.lines, line), number+1
		return nil
	})
}

// say adds a line to the team's chat.
func (r *room) say(p *peer, request ledger.Request, text string) *pb.Refusal {
	speaker := r.conns.players[p.account.Key]
	if speaker.chat == nil {
		speaker.chat = rate.NewLimiter(rate.Every(chatEvery), chatBurst)
	}
	switch text = strings.TrimSpace(text); {
	case text == "" || utf8.RuneCountInString(text) > pb.MaxChat:
		return refuse.Invalid("refusal.chat_length", "count", pb.MaxChat)
	case !speaker.chat.AllowN(r.now, 1):
		return refuse.Limit("refusal.chat_too_fast")
	}
	// A retry after a crash gets the same id, so it shows once.
	line := &pb.ChatLine{Id: request.Run + request.Number, From: p.account.Player(), Text: label.Safe(text, pb.MaxChat), At: r.now.UnixMilli()}
	if slices.ContainsFunc(r.chat.lines, func(said *pb.ChatLine) bool { return said.Id == line.Id }) {
		return nil
	}
	r.chat.lines = append(r.chat.lines, line)
	r.chat.trim(pb.ChatHistory)
	r.chats.Mark(r.chat)
	r.trail.addChat(line)
	for _, member := range r.peers {
		r.tellChat(member, line)
	}
	return nil
}

func (r *room) tellChat(p *peer, lines ...*pb.ChatLine) {
	if len(lines) > 0 && !hiddenFrom(p, r.team) {
		r.conns.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Chat{Chat: &pb.Chat{Lines: lines}}})
	}
}
