package compare

import (
	"slices"
	"testing"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

func TestAScenarioWithNoPeerIsLeftOut(t *testing.T) {
	var planned []string
	for _, out := range plan([]string{"clean", "loss2"}, []peers.Peer{{Name: peers.Bare, Floor: true}}) {
		planned = append(planned, out.name)
	}
	if !slices.Equal(planned, []string{"clean"}) {
		t.Errorf("planned %v", planned)
	}
}
