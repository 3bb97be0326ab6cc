package sim

import (
	"strings"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func (e *evening) hostLauncher() *player {
	return e.launch(e.host.identity, coop.Config{Name: "Host", Launcher: true, Build: hostBuild, Host: hostAddr.String()}).connected()
}

func (e *evening) knocker(name string) *player {
	return e.launch(e.newIdentity(), coop.Config{Name: name, Host: hostAddr.String()})
}

func mentions(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q does not mention %q", text, word)
		}
	}
}

func TestAKnockIsAnsweredOnceAndRemembered(t *testing.T) {
	e := newEvening(t, 1)
	keeper, friend, stranger := e.hostLauncher(), e.knocker("友達"), e.knocker("Stranger")
	code := await[*coop.Knocking](friend).Code
	e.settle()
	equal(e, "first knock", keeper.Knocks()[0], coop.Knock{Key: friend.identity.Public, Name: "友達", Code: code})
	equal(e, "players seen while knocking", len(friend.Players()), 0)

	keeper.ok(keeper.AnswerKnock(friend.identity.Public, true))
	friend.connected()
	friend.fails(coop.ErrNotNow, friend.AnswerKnock(stranger.identity.Public, true))
	keeper.ok(keeper.AnswerKnock(stranger.identity.Public, false))
	equal(e, "cause", await[*coop.Refused](stranger).Cause, coop.CauseNotLetIn)
	equal(e, "cause of a second try", await[*coop.Refused](stranger.again()).Cause, coop.CauseNotLetIn)
	equal(e, "knocks left", len(keeper.Knocks()), 0)

	friend.quit()
	e.host.restart()
	friend.again().connected()
}

func TestKnocksAreBounded(t *testing.T) {
	e := newEvening(t, 1)
	keeper := e.hostLauncher()
	for range 40 {
		e.knocker("Stranger")
	}
	e.net.Run(2 * time.Second)
	equal(e, "knocks", len(keeper.Knocks()), 32)
	e.game("Invited")
}

func TestAWrongSecretOrHostKeyIsRefused(t *testing.T) {
	e := newEvening(t, 1)
	link, err := invite.Parse(e.host.invite)
	e.must(err)
	link.Secret[0]++
	equal(e, "cause", await[*coop.Refused](e.launch(e.newIdentity(), coop.Config{Host: link.String()})).Cause, coop.CauseInviteLink)

	ann := e.game("Ann")
	e.host.crash()
	e.host.identity = e.newIdentity()
	e.host.start()
	equal(e, "cause", await[*coop.Refused](ann).Cause, coop.CauseHostKey)
	equal(e, "players that the other host saw", e.host.hub.Players(), 0)
}

func TestAnotherBuildIsToldWhoMustUpdate(t *testing.T) {
	e := newEvening(t, 1)
	for build, who := range map[string]string{"1.1.9": "You must update", "1.10.0": "The host must update", "dev": "You must update"} {
		refused := await[*coop.Refused](e.launch(e.newIdentity(), coop.Config{Launcher: true, Build: build}))
		mentions(t, refused.Reason, build, hostBuild, who)
	}
	e.launch(e.newIdentity(), coop.Config{Build: "1.0.0"}).connected() // a game's library may be older
}

func TestANewerLinkEvictsTheOlderForGood(t *testing.T) {
	e := newEvening(t, 1)
	first := e.game("Ann")
	second := first.again().connected()
	equal(e, "cause", await[*coop.Refused](first).Cause, coop.CauseReplaced)

	second.cutOff(true) // so it does not hear of the third
	third := second.again().connected()
	e.settle()
	e.host.restart()
	second.cutOff(false)
	equal(e, "cause", await[*coop.Refused](second).Cause, coop.CauseReplaced)
	third.ok(third.CreateTeam("", nil))
}
