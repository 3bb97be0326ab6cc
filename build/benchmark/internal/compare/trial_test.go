package compare

import (
	"os"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/process"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

func TestMain(m *testing.M) {
	peers.ServeIfAsked()
	m.Run()
}

// A trial fails unless every reliable message arrives once and in order.
func TestEveryPeerCarriesTheWorkloadThroughLoss(t *testing.T) {
	server := os.Getenv("LAMPLIGHT_BIN")
	if server == "" {
		t.Skip("LAMPLIGHT_BIN names no program")
	}
	all, err := peers.All(t.Context(), t.TempDir(), server)
	if err != nil {
		t.Fatal(err)
	}
	link := &proxy.Impairment{Delay: 5 * time.Millisecond, Loss: 0.05}
	for _, peer := range all {
		t.Run(peer.Name, func(t *testing.T) {
			t.Parallel()
			got, err := trial{peer: peer, link: link, teams: 1, core: process.AnyCore, seed: 1, measured: time.Second / 2}.run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if got.p50 < 2*milliseconds(link.Delay) || got.delivered > 100 || got.cpu <= 0 {
				t.Errorf("these figures cannot be true: %+v", got)
			}
		})
	}
}

func TestTheTallyNoticesALostOrRepeatedMessage(t *testing.T) {
	tally := newTally(workload.TeamSize)
	var data [workload.MessageSize]byte
	tally.write(&data, 0, workload.Message{Reliable: true, To: 0b110}, true)
	for i, step := range []struct {
		player int
		whole  bool
	}{{1, false}, {2, true}, {2, false}} {
		if tally.receive(step.player, data[:]); (tally.check() == nil) != step.whole {
			t.Errorf("after delivery %d: %v", i, tally.check())
		}
	}
}
