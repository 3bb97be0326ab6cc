package compare

import (
	"slices"
	"testing"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

func TestAScenarioWithNoPeerIsLeftOut(t *testing.T) {
	var planned []string
	for _, out := range plan([]string{"clean", "loss2"}, []peers.Peer{{Name: peers.Bare, Floor: true}}, 0) {
		planned = append(planned, out.name)
	}
	if !slices.Equal(planned, []string{"clean"}) {
		t.Errorf("planned %v", planned)
	}
}

func TestEveryLinkLosesOnceWhateverTheSeed(t *testing.T) {
	for _, s := range scenarios {
		for seed := uint64(1); s.kind == firstLoss && seed <= 20; seed++ {
			_, losses, err := trial{scenario: s, seed: seed}.plan()
			links := map[int]bool{}
			for _, l := range losses {
				links[l.player] = true
			}
			if want := s.teams * workload.TeamSize; err != nil || len(losses) != want || len(links) != want {
				t.Errorf("%s, seed %d: %d losses on %d links: %v", s.name, seed, len(losses), len(links), err)
			}
		}
	}
}
