package sim

import (
	"fmt"
	"testing"
	"time"
)

// The host looks at a few teams in each turn, and must get round to all of them.
func TestEveryOneOfManyTeamsReplacesASilentOwner(t *testing.T) {
	e := newEvening(t, 1)
	var teams [][]*player
	for n := range 20 {
		teams = append(teams, e.fight(fmt.Sprint("Ann", n), fmt.Sprint("Bo", n)))
	}
	for _, team := range teams {
		team[0].kill()
	}
	e.net.Run(2 * time.Second)
	for n, team := range teams {
		equal(e, fmt.Sprint("Bo", n, " owns the map"), team[1].IsOwner(), true)
	}
}
