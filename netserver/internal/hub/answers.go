package hub

import (
	"time"

	"github.com/lamplight-coop/lamplight/proto/pb"
)

const (
	// refusalsPerMessage keeps an Answers message within link.MaxControl.
	refusalsPerMessage = 256

	// While other teams hunt, a link gets answerRate answers a second. It may have
	// only pb.Window requests open, so that slows a flood and refuses nothing.
	answerRate  = 2000
	answerBurst = 256
	answerEvery = 5 * time.Millisecond
)

// outcome is an answer that waits for its link's rate.
type outcome struct {
	number  uint64
	refusal *pb.Refusal
}

// pacing is the links that have such answers.
type pacing struct {
	peers []*peer
	next  time.Time
}

// answer gives p the outcome of a request, in order.
func (h *Hub) answer(p *peer, number uint64, refusal *pb.Refusal) {
	if len(p.paced) == 0 {
		if p.answerRate.AllowN(h.now, 1) || !h.othersHunt(p) {
			h.addAnswer(p, outcome{number, refusal})
			return
		}
		h.pace(p)
	}
	p.paced = append(p.paced, outcome{number, refusal})
}

func (h *Hub) othersHunt(p *peer) bool {
	for _, r := range h.rooms {
		if r != p.room && r.hunt != nil && r.hunt.Present() != 0 {
			return true
		}
	}
	return false
}

func (h *Hub) pace(p *peer) {
	h.pacing.peers = append(h.pacing.peers, p)
	h.pacing.next = earliest(h.pacing.next, h.now.Add(answerEvery))
}

func (h *Hub) answerPaced() {
	h.pacing.next, h.touched = time.Time{}, true
	for _, p := range drain(&h.pacing.peers) {
		for ; len(p.paced) > 0 && p.answerRate.AllowN(h.now, 1); p.paced = p.paced[1:] {
			h.addAnswer(p, p.paced[0])
		}
		if len(p.paced) > 0 {
			h.pace(p)
		}
	}
}

// addAnswer adds to the Answers that p gets at the end of the turn.
func (h *Hub) addAnswer(p *peer, o outcome) {
	p.unanswered--
	if len(p.answers) == 0 {
		h.answering = append(h.answering, p)
	}
	if len(p.answers) == 0 || len(p.answers[len(p.answers)-1].Refusals) == refusalsPerMessage {
		p.answers = append(p.answers, &pb.Answers{})
	}
	answers := p.answers[len(p.answers)-1]
	answers.Through = o.number
	if o.refusal != nil {
		answers.Refusals = append(answers.Refusals, o.refusal)
	}
}

func (h *Hub) tellAnswers(p *peer) {
	for _, answers := range drain(&p.answers) {
		h.send(p, &pb.ToPlayer{Body: &pb.ToPlayer_Answers{Answers: answers}})
	}
}
