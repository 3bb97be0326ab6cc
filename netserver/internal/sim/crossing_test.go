package sim

import (
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestAHitBeforeTwoQuickReportsCounts(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann, bo := team[0], team[1]
	stand(1, team...)
	bo.ok(bo.Hit(1, 30))
	e.settle()
	ann.ok(ann.ReportHP(coop.EnemyHP{ID: 1, HP: 100}), ann.ReportHP(coop.EnemyHP{ID: 1, HP: 120}))
	equal(e, "HP", bo.snapshot().Enemy(1, 1).HP, 90)
}

func TestARefusedHealLeavesTheDeposedOwnersScreen(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann := team[0]
	stand(1, team...)
	ann.ok(ann.ReportHP(coop.EnemyHP{ID: 1, HP: 100}))
	take[*coop.EnemyChanged](ann)
	ann.cutOff(true)
	e.net.Run(2 * time.Second)
	heal := ann.ReportHP(coop.EnemyHP{ID: 1, HP: 120})
	ann.cutOff(false)
	ann.fails(coop.ErrNotOwner, heal)
	equal(e, "HP", await[*coop.EnemyChanged](ann).Enemy.HP, 100)
}

func TestPacketsThatOutlastARejoinHaveNoHole(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann := team[0]
	e.settle()
	e.net.SetCut(ann.port.Addr().Addr(), hostAddr.Addr(), true)
	e.must(ann.Send(toWholeTeam, []byte("1")))
	team[1].quit()
	await[*coop.MemberLeft](ann)
	e.must(ann.Send(toWholeTeam, []byte("2")))
	bo := team[1].again()
	await[*coop.Gap](bo)
	e.settle()
	e.must(ann.Send(toWholeTeam, []byte("3")))
	e.net.SetCut(ann.port.Addr().Addr(), hostAddr.Addr(), false)
	e.net.Run(3 * time.Second)
	var got []byte
	for _, packet := range take[*coop.Packet](bo) {
		got = append(got, packet.Data...)
	}
	equal(e, "packets after the gap", string(got), "123")
}
