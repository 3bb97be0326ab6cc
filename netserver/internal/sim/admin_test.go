package sim

import (
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/pb"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// decree lets one of the host's own changes reach the disk.
func (h *host) decree(refusal *pb.Refusal) {
	h.t.Helper()
	equal(h.evening, "refusal", refusal.GetReason(), "")
	h.hub.WhenSaved(func() {})
	h.port.Wake()
	h.settle()
}

func TestRemovingBanningAndUnbanning(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann, bo, key := team[0], team[1], team[1].identity.Public
	e.host.decree(e.host.hub.Remove(key))
	equal(e, "cause", await[*coop.Refused](bo).Cause, coop.CauseRemoved)
	await[*coop.Knocking](e.launch(bo.identity, coop.Config{Host: hostAddr.String()}))
	bo = bo.again().connected()
	equal(e, "the seat is kept", bo.myTeam().Self, 1)

	e.host.decree(e.host.hub.Ban(key))
	equal(e, "cause", await[*coop.Refused](bo).Cause, coop.CauseBanned)
	equal(e, "members left", len(ann.myTeam().Members), 1)
	e.host.restart()
	equal(e, "cause with a link, after a restart", await[*coop.Refused](bo.again()).Cause, coop.CauseBanned)
	ann.fails(coop.ErrNotNow, ann.Invite(key))

	e.host.decree(e.host.hub.Unban(key))
	bo.again().connected()
}

func TestARevokedLinkAdmitsNobodyNew(t *testing.T) {
	e := newEvening(t, 1)
	ann, old := e.game("Ann"), e.host.invite
	e.host.hub.RevokeLink()
	e.host.decree(nil)
	e.host.restart()
	equal(e, "cause", await[*coop.Refused](e.launch(e.newIdentity(), coop.Config{Host: old})).Cause, coop.CauseInviteLink)
	ann.again().connected()
	e.game("Bo")
}

func TestAKeeperAnswersKnocks(t *testing.T) {
	e := newEvening(t, 1)
	ann, bo := e.game("Ann"), e.knocker("Bo")
	await[*coop.Knocking](bo)
	e.host.decree(e.host.hub.SetKeeper(ann.identity.Public, true))
	ann.ok(ann.AnswerKnock(ann.Knocks()[0].Key, true))
	bo.connected()

	cy := e.knocker("Cy")
	e.host.decree(e.host.hub.SetKeeper(ann.identity.Public, false))
	equal(e, "keeper", ann.Status().Keeper || len(ann.Knocks()) > 0, false)
	ann.fails(coop.ErrNotNow, ann.AnswerKnock(cy.identity.Public, true))
}

func TestChatStaysInTheTeamAndShowsOnce(t *testing.T) {
	e := newEvening(t, 1)
	team, other := e.team("Ann", "Bo"), e.team("Cy")[0]
	ann, bo := team[0], team[1]
	e.host.disk.Faults.Write = 1
	said := ann.Say(" <b>hi</b>\x1b[2J\nthere ")
	e.settle()
	e.host.restart()
	ann.ok(said)
	e.net.Run(3 * time.Second)
	equal(e, "lines", len(bo.Chat()), 1)
	equal(e, "text", bo.Chat()[0].Text, "<b>hi</b>\ufffd[2J there")
	equal(e, "another team's lines", len(other.Chat()), 0)
	equal(e, "history", await[*coop.Said](bo.again()).Line.From.Name, "Ann")

	ann.fails(coop.ErrTooLarge, ann.Say(strings.Repeat("é", coop.MaxChat+1)))
	for range 10 {
		ann.Say("again")
	}
	ann.fails(coop.ErrLimit, ann.Say("and again"))
}
