package sim

import (
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

func TestNothingIsAcceptedOrShownBeforeItIsOnDisk(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann, bo := team[0], team[1]
	e.host.disk.Faults.Write = 1
	flag := ann.SetFlag(7, true)
	mentions(t, await[*coop.SavingChanged](bo).Problem, "full")

	stand(1, ann, bo)
	e.must(ann.Send(eventSync, []byte("still relayed")))
	await[*coop.Packet](bo)
	equal(e, "answered", ann.done[flag] != nil, false)
	equal(e, "shown", bo.World().Flag(7) || bo.snapshot().Flag(7), false)

	e.host.disk.Faults.Write = 0
	ann.ok(flag)
	equal(e, "event", await[*coop.FlagChanged](bo).ID, 7)
	equal(e, "problem", bo.Status().SavingProblem, "")
}

func TestARetryAfterACrashGetsTheFirstAnswer(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann, bo := team[0], team[1]
	bo.ok(bo.Take(2))
	e.net.SetCut(hostAddr.Addr(), ann.port.Addr().Addr(), true) // answers are lost
	won, lost, flag := ann.Take(1), ann.Take(2), ann.SetFlag(7, true)
	e.settle()
	bo.ok(bo.SetFlag(7, false))
	e.host.restart()
	e.net.SetCut(hostAddr.Addr(), ann.port.Addr().Addr(), false)

	ann.ok(won, flag)
	ann.fails(coop.ErrTaken, lost)
	equal(e, "the flag was applied again", ann.snapshot().Flag(7), false)
	equal(e, "position", ann.snapshot().Position(), 4)
}

func TestFlagScopes(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann, bo := team[0], team[1]
	ann.fails(coop.ErrCharacterFlag, ann.SetFlag(12101020, true))
	ann.fails(coop.ErrInvalid, ann.SetFlag(1<<31+1, true))
	ann.fails(coop.ErrNotNow, ann.SetFlag(4000, true))
	stand(1, ann, bo)
	ann.ok(ann.SetFlag(4000, true), ann.SetFlag(1<<31, true))

	e.host.restart()
	e.net.Run(5 * time.Second)
	stand(2, ann)
	equal(e, "visit flag while someone is there", bo.World().Flag(4000) && ann.snapshot().Flag(4000), true)
	stand(2, bo)
	equal(e, "visit flag after the last has left", bo.World().Flag(4000), false)
	equal(e, "world flag", bo.World().Flag(1<<31), true)
}

func TestAJoinerGetsTheWorldWhileItChanges(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	ann := team[0]
	team[1].quit()
	var last coop.Request
	for id := range uint32(5000) {
		last = ann.SetFlag(20000+id*977, true)
	}
	ann.ok(last)
	next := uint32(100)
	ann.onFrame = func() { next++; ann.SetFlag(next, true) }
	bo := team[1].again()
	await[*coop.WorldLoaded](bo)
	ann.onFrame = nil
	e.settle()
	equal(e, "flags", bo.World().Totals().Flags, 5000+int(next)-100)
	equal(e, "digest", bo.World().Digest(), ann.snapshot().Digest())
}

func TestAHuntBegunOnAFailingDiskLosesNothingToACrash(t *testing.T) {
	e := newEvening(t, 1)
	ann := e.team("Ann")[0]
	e.host.disk.Faults.Write = 1
	ann.SetReady(true, "")
	ann.Start()
	await[*coop.Started](ann)
	item := ann.Take(1)
	e.settle()
	e.host.restart()
	ann.ok(item)
}

func TestAHitBeforeTheFirstReportCounts(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	stand(1, team...)
	team[1].ok(team[1].Hit(1, 30))
	e.settle()
	team[0].ok(team[0].ReportHP(coop.EnemyHP{ID: 1, HP: 100}))
	equal(e, "HP", team[1].snapshot().Enemy(1, 1).HP, 70)
}
