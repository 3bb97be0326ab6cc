package sim

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// fight starts a hunt on map 1, where the first member owns enemy 1 with 100 HP.
func (e *evening) fight(names ...string) []*player {
	team := e.hunt(names...)
	stand(1, team...)
	team[0].ok(team[0].ReportHP(coop.EnemyHP{ID: 1, HP: 100}))
	e.settle()
	return team
}

// everyoneSees checks enemy 1 on each screen, and on the host.
func everyoneSees(hp uint32, team ...*player) {
	team[0].t.Helper()
	team[0].settle()
	for _, p := range team {
		equal(p.evening, p.config.Name+"'s screen", p.World().Enemy(1, 1).HP, hp)
	}
	equal(team[0].evening, "the host's world", team[0].snapshot().Enemy(1, 1).HP, hp)
}

func TestTwoHitsAtOnceBothCount(t *testing.T) {
	team := newEvening(t, 1).fight("Ann", "Bo", "Cy")
	team[1].Hit(1, 30)
	team[2].Hit(1, 40)
	everyoneSees(30, team...)
}

func TestAReportThatCrossesAHitKeepsIt(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	team[1].Hit(1, 30)
	team[1].Flush()
	e.net.Run(15 * time.Millisecond) // at the host, and not yet at the owner
	take[*coop.EnemyChanged](team[0])
	team[0].ReportHP(coop.EnemyHP{ID: 1, HP: 120})
	everyoneSees(90, team...)
	for _, change := range take[*coop.EnemyChanged](team[0]) {
		equal(e, "the heal on the owner's screen", change.Enemy.HP, 90)
	}
}

func TestAHitThatWasShownButNotSavedCountsOnce(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	ann, bo := team[0], team[1]
	e.host.disk.Faults.Write = 1
	hit := bo.Hit(1, 30)
	e.settle()
	report := ann.ReportHP(coop.EnemyHP{ID: 1, HP: 70})
	bo.cutOff(true) // so the report is retried before the hit
	e.host.restart()
	ann.ok(report)
	bo.cutOff(false)
	bo.ok(hit)
	everyoneSees(70, team...)
	var shown uint32
	for _, change := range take[*coop.EnemyChanged](ann) {
		shown += change.Damage
	}
	equal(e, "damage shown", shown, 30)
}

func TestAnOldOwnersReportIsRefusedEvenOnceTheyOwnAgain(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	ann, bo := team[0], team[1]
	ann.cutOff(true)
	e.until("Bo takes over", bo.IsOwner)
	stale := ann.ReportHP(coop.EnemyHP{ID: 1, HP: 500})
	bo.ok(bo.Hit(1, 10), bo.Place(2))
	ann.cutOff(false)
	ann.fails(coop.ErrNotOwner, stale)
	equal(e, "Ann owns the map", ann.IsOwner(), true)
	everyoneSees(90, team...)
}

func TestWalkingInAndOutLeavesOneOwnerAndEveryHit(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	for step := range 40 {
		p := team[step%2]
		p.Place(1)
		p.Hit(1, 2)
		for _, q := range team {
			q.ReportHP(coop.EnemyHP{ID: 1, HP: q.World().Enemy(1, 1).HP})
		}
		e.net.Run(time.Duration(e.rand.IntN(60)) * time.Millisecond)
		if step < 38 {
			p.Place(2)
		}
	}
	everyoneSees(20, team...)
	equal(e, "exactly one owner", team[0].IsOwner() != team[1].IsOwner(), true)
}

func TestTheLongestThereSucceedsAnOwnerAndKeepsTheEnemies(t *testing.T) {
	for name, lose := range map[string]func(*player){
		"leaves":  func(p *player) { p.Place(2) },
		"loads":   func(p *player) { p.Place(0) },
		"quits":   (*player).quit,
		"crashes": (*player).kill,
		"freezes": func(p *player) { p.frozen = true },
	} {
		t.Run(name, func(t *testing.T) {
			e := newEvening(t, 1)
			team := e.fight("Ann", "Bo", "Cy")
			ann, bo, cy := team[0], team[1], team[2]
			stand(0, bo)
			stand(1, bo)
			bo.ok(bo.Hit(1, 25))
			e.must(ann.SetEnemyState([]byte("positions")))
			if name == "crashes" || name == "freezes" {
				e.settle()
			}
			take[*coop.OwnerChanged](cy)
			lose(ann)
			e.net.Run(2 * time.Second)
			equal(e, "Cy owns the map", cy.IsOwner(), true)
			equal(e, "state", string(take[*coop.OwnerChanged](cy)[0].EnemyState), "positions")
			everyoneSees(75, bo, cy)

			ann.frozen = false
			ann.Place(1)
			e.net.Run(3 * time.Second)
			equal(e, "Cy still owns the map", cy.IsOwner(), true)
		})
	}
}

func TestOneOfTwoClaimsWinsThroughRetries(t *testing.T) {
	for seed := range uint64(20) {
		e := newEvening(t, seed)
		team := e.hunt("Ann", "Bo")
		first, second := team[0].Take(1), team[1].Take(1)
		e.net.Run(time.Duration(seed*4) * time.Millisecond)
		e.host.restart()
		equal(e, "exactly one got it", (team[0].result(first).Err == nil) != (team[1].result(second).Err == nil), true)
	}
}

func TestLoadingHoldsAndTheRestCanGoOn(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo", "Cy")
	ann, bo, cy := team[0], team[1], team[2]
	ann.fails(coop.ErrNotNow, ann.GoOn())
	e.must(ann.SetJoinData([]byte("ann's")))
	e.must(bo.SetJoinData([]byte("bo's")))
	stand(1, bo, ann)
	equal(e, "waiting for", fmt.Sprint(await[*coop.Waiting](ann).Seats), "[2]")
	equal(e, "together", ann.myHunt().Together, false)
	equal(e, "the first to load hosts", string(await[*coop.GameHostChanged](cy).JoinData), "bo's")

	ann.ok(ann.GoOn())
	await[*coop.Together](bo)
	stand(1, cy)
	e.must(cy.Send(eventSync, []byte("here now")))
	await[*coop.Packet](ann)

	bo.kill()
	e.net.Run(6 * time.Second)
	equal(e, "the role moves", string(cy.myHunt().JoinData), "ann's")
	bo = bo.again()
	equal(e, "the place offered", await[*coop.Started](bo).LastMap, 1)
	await[*coop.Together](bo)
	stand(1, bo)
	equal(e, "game host", bo.myHunt().GameHost, 0)
}

func TestAStuckMemberIsNotAwaitedForEver(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	stand(1, team[0])
	e.net.Run(2*time.Minute + time.Second)
	equal(e, "together", team[0].myHunt().Together, true)
}

func TestAChangeOfAddressLosesAndRepeatsNothing(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	ann, bo := team[0], team[1]
	for i := range 60 {
		if i%20 == 10 {
			ann.port.Move(e.newAddr())
		}
		e.must(ann.Send(eventSync, []byte{byte(i)}))
		e.must(bo.Send(eventSync, []byte{byte(i)}))
		ann.Hit(1, 1)
		e.net.Run(frame)
	}
	everyoneSees(40, team...)
	for _, p := range team {
		packets := take[*coop.Packet](p)
		equal(e, "packets", len(packets), 60)
		equal(e, "the last", packets[59].Data[0], 59)
		equal(e, "gaps", len(take[*coop.Gap](p)), 0)
	}
	equal(e, "still the owner", ann.IsOwner(), true)
}

func TestALaptopThatSleptComesBackByItself(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo")
	ann, bo := team[0], team[1]
	launcher := e.launch(bo.identity, coop.Config{Launcher: true, Build: hostBuild}).connected()
	sleep := func(asleep bool) {
		for _, p := range []*player{bo, launcher} {
			p.frozen = asleep
			p.cutOff(asleep)
		}
	}
	sleep(true)
	ann.ok(ann.SetFlag(7, true), ann.Hit(1, 10))
	e.net.Run(10 * time.Minute)
	equal(e, "online while asleep", ann.myTeam().Members[1].Online, false)
	sleep(false)
	e.net.Run(2 * time.Second)
	equal(e, "the window", fmt.Sprint(launcher.Status().State, len(launcher.Players()), launcher.myHunt().Hunters[1].Map), fmt.Sprint(coop.StateConnected, 2, 1))
	equal(e, "what was missed", await[*coop.FlagChanged](bo).ID, 7)
	everyoneSees(90, team...)
}

func TestARestartKeepsSeatsPlacesAndOwners(t *testing.T) {
	for _, saved := range []bool{true, false} {
		e := newEvening(t, 1)
		team := e.fight("Ann", "Bo", "Cy")
		ann, bo, cy := team[0], team[1], team[2]
		if !saved {
			e.host.disk.Faults.Write = 1
		}
		stand(2, cy, ann)
		bo.cutOff(true) // the owner of map 1 is the last one back
		stand(1, ann)
		e.host.restart()
		e.net.Run(1500 * time.Millisecond)
		bo.cutOff(false)
		e.net.Run(5 * time.Second)
		equal(e, "owners", fmt.Sprint(ann.myHunt().Owners), "map[1:1 2:2]")
		equal(e, "the gap is reported", len(take[*coop.Gap](ann)) > 0, true)
		equal(e, "hunts ended", len(take[*coop.Ended](ann)), 0)
	}
}

func TestRevivesAndOneWipe(t *testing.T) {
	e := newEvening(t, 1)
	team := e.fight("Ann", "Bo", "Cy")
	ann, bo, cy := team[0], team[1], team[2]
	down := coop.Vitals{MaxHP: 50, Downed: true}
	stand(2, cy)
	ann.ok(ann.Kill(2, false), ann.Kill(3, true))
	e.must(bo.SetVitals(down))
	equal(e, "vitals on another map", await[*coop.VitalsChanged](cy).Vitals, down)
	cy.fails(coop.ErrNotNow, cy.Revive(1))
	ann.ok(ann.Revive(1))
	equal(e, "reviver", await[*coop.Revived](bo).By, 0)
	ann.fails(coop.ErrNotNow, ann.Revive(1))

	e.must(ann.SetVitals(down))
	e.settle()
	equal(e, "wipes while one stands", len(take[*coop.Wiped](cy)), 0)
	e.must(bo.SetVitals(down))
	e.settle()
	e.host.restart()
	e.net.Run(5 * time.Second)
	for _, p := range team {
		equal(e, "wipes", len(take[*coop.Wiped](p)), 1)
		equal(e, "respawns", len(take[*coop.Respawned](p)), 1)
	}
	equal(e, "who stays dead", fmt.Sprint(cy.World().Progress().Kills), "[{1 3 true}]")
}

func TestPortraitsReachLateJoinersOnce(t *testing.T) {
	e := newEvening(t, 1)
	ann := e.hunt("Ann")[0]
	picture := bytes.Repeat([]byte("face"), 15000)
	e.must(ann.SetPortrait(picture))
	bo := e.game("Bo")
	ann.ok(ann.InviteByName("Bo"))
	bo.ok(bo.AnswerInvitation(0, true))
	await[*coop.PortraitChanged](bo)
	equal(e, "portrait", bytes.Equal(bo.Portrait(0), picture), true)

	before := e.net.Stats().Bytes
	e.must(ann.SetPortrait(picture))
	e.host.restart() // it must go up again, but not down
	e.net.Run(5 * time.Second)
	if used := int(e.net.Stats().Bytes - before); used < len(picture) || used > 2*len(picture) {
		t.Fatalf("%d bytes were sent", used)
	}
}

func TestAMemberLostWithTheHostIsNotAwaited(t *testing.T) {
	e := newEvening(t, 1)
	team := e.hunt("Ann", "Bo")
	stand(1, team[0])
	team[1].kill()
	e.host.restart()
	e.net.Run(4 * time.Second)
	equal(e, "together", team[0].myHunt().Together, true)
}
