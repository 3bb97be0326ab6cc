package compat

import (
	"net/http"
	"slices"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
	"github.com/lamplight-coop/lamplight/app/internal/launcher/page"
)

// await is for today's launcher alone.
func (p *pc) await(what string, holds func(page.State) bool) (state page.State) {
	p.t.Helper()
	rig.Eventually(p.t, what+" for "+p.name, func() bool {
		state = parse[page.State](p.t, p.call(http.MethodGet, "api/state", ""))[0]
		return state.Succession != nil && holds(state)
	})
	return state
}

func TestCompatAReleasedGameLeavesTheMoveToTheButton(t *testing.T) {
	t.Parallel()
	released, today := programs(t)
	if !isFirstRelease() {
		t.Skip("this release's games follow a move")
	}
	network := rig.NewNetwork(t)
	var pcs []*pc
	var machines []*rig.Machine
	var games []*rig.Console
	var link string
	for i, name := range []string{"Ann", "Bo", "Cy"} {
		machine, dir, build := network.Machine(), t.TempDir(), today
		p := today.attach(machine.Start(today.path, "--no-open", "--name", name, "--data", dir), dir, name, machine.HTTP())
		if i == 0 {
			link = p.host()
		} else {
			p.join(link)
		}
		if name == "Cy" {
			build = released
		}
		game := machine.StartConsole(build.path, dir, name)
		game.Await("connected")
		pcs, machines, games = append(pcs, p), append(machines, machine), append(games, game)
	}
	formTeam(games[0], games[1])
	games[0].OK("invite Cy")
	games[2].Await("invited")
	games[2].OK("accept")
	begin(games...)
	games[2].OK("take 40")
	ann, bo, cy := pcs[0], pcs[1], pcs[2]
	for _, p := range pcs {
		p.await("word that Cy's game cannot follow", func(s page.State) bool {
			return s.Succession.Outlook == page.OutlookStranded && slices.Equal(s.Succession.Stranded, []string{"Cy"}) && len(s.Succession.Successors) == 2
		})
	}

	ann.launcher.Kill()
	games[0].Kill()
	// The button shows only once a majority would have moved the team.
	for _, p := range []*pc{bo, cy} {
		if s := p.await("the button or a move", func(s page.State) bool { return s.Succession.MayHost || s.Moved != nil }); s.Moved != nil {
			t.Fatalf("%s was told %+v", p.name, *s.Moved)
		}
	}
	bo.do(`{"hostFromHere":{}}`)
	for _, p := range []*pc{bo, cy} {
		moved := p.await("Bo's lobby", func(s page.State) bool { return s.Moved != nil && s.Connection.Phase == page.PhaseConnected }).Moved
		if moved.HostName != "Bo" || moved.Cause != page.MoveButton {
			t.Errorf("%s was told %+v", p.name, *moved)
		}
	}
	games[1].Await("host_moved")
	games[1].OK("take 41")

	// Started again, as Rejoin does, the released game finds the same hunt.
	games[2].Kill()
	again := machines[2].StartConsole(released.path, cy.dir, "Cy")
	again.Await("started")
	expectWorld(t, again, `{"items":{"40":"Cy","41":"Bo"}}`)
}
