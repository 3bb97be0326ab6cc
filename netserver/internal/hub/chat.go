package hub

import (
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/lamplight-coop/lamplight/netserver/internal/ledger"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/pb"
)

// A member may say this much: faster than anyone types, too slow to drown the rest.
const (
	chatEvery = 500 * time.Millisecond
	chatBurst = 10
)

// say adds a line to the team's chat, which lives in memory only.
func (h *Hub) say(p *peer, request ledger.Request, text string) *pb.Refusal {
	r, speaker := p.room, h.players[p.account.Key]
	if speaker.chat == nil {
		speaker.chat = rate.NewLimiter(rate.Every(chatEvery), chatBurst)
	}
	switch text = strings.TrimSpace(text); {
	case r == nil:
		return pb.Refuse(pb.Refusal_CODE_NOT_NOW, "Join a team to chat with it.")
	case text == "" || utf8.RuneCountInString(text) > pb.MaxChat:
		return pb.Refuse(pb.Refusal_CODE_INVALID, "A message has 1 to %d characters.", pb.MaxChat)
	case !speaker.chat.AllowN(h.now, 1):
		return pb.Refuse(pb.Refusal_CODE_LIMIT, "You are writing too fast. Wait a moment, then send it again.")
	}
	// A retry after a crash gets the same id, so it shows once.
	line := &pb.ChatLine{Id: request.Run + request.Number, From: p.account.Player(), Text: label.Safe(text, pb.MaxChat), At: h.now.UnixMilli()}
	r.chat = append(r.chat[max(0, len(r.chat)+1-pb.ChatHistory):], line)
	for _, member := range r.peers {
		h.tellChat(member, line)
	}
	return nil
}

func (h *Hub) tellChat(p *peer, lines ...*pb.ChatLine) {
	if len(lines) > 0 {
		h.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Chat{Chat: &pb.Chat{Lines: lines}}})
	}
}
