package compare

import (
	"math"
	"os"
	"slices"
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
	link := &proxy.Impairment{Delay: 5 * time.Millisecond, Loss: 0.05}
	forEachPeer(t, append(slices.Clip(everyone), peers.KCP22, peers.PacedENet, peers.Bare), func(t *testing.T, peer peers.Peer) {
		got, err := trial{scenario{kind: play, link: link, teams: 1, measured: time.Second / 2}, peer, process.AnyCore, 1}.run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got.p50 < 2*milliseconds(link.Delay) || got.delivered > 100 || got.cpu <= 0 {
			t.Errorf("these figures cannot be true: %+v", got)
		}
	})
}

func TestAScriptedLossIsTimedOnEachLeg(t *testing.T) {
	s := losingOne("", "", 0, 1)
	s.teams, s.warmUp, s.measured = 1, 0, 2*time.Second
	forEachPeer(t, []string{peers.Lamplight, peers.KCP}, func(t *testing.T, peer peers.Peer) {
		got, err := trial{s, peer, process.AnyCore, 1}.run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if len(got.lostUp) != 1 || len(got.lostDown) != 3 || min(got.lostUp[0], slices.Min(got.lostDown)) < 2*milliseconds(firstLossDelay) {
			t.Errorf("these figures cannot be true: %+v", got)
		}
	})
}

func TestAWorldCrossesItsPath(t *testing.T) {
	const size = 50_000
	forEachPeer(t, []string{peers.Lamplight, peers.QUIC}, func(t *testing.T, peer peers.Peer) {
		var h host
		defer h.close()
		if err := h.start(t.Context(), peer, workload.TeamSize, process.AnyCore); err != nil {
			t.Fatal(err)
		}
		d := download{host: &h, link: proxy.Impairment{Delay: 10 * ms}, giveUp: time.Minute}
		defer d.close()
		if err := d.offer(t.Context(), size); err != nil {
			t.Fatal(h.explain(err))
		}
		got, err := d.run(t.Context())
		if err != nil {
			t.Fatal(h.explain(err))
		}
		if got.seconds < 2*d.link.Delay.Seconds() || math.IsInf(got.seconds, 1) || got.megabytes < size/1e6 {
			t.Errorf("these figures cannot be true: %+v", got)
		}
	})
}

func forEachPeer(t *testing.T, names []string, test func(*testing.T, peers.Peer)) {
	t.Parallel()
	server := os.Getenv("LAMPLIGHT_BIN")
	if server == "" {
		t.Skip("LAMPLIGHT_BIN names no program")
	}
	all, err := peers.All(t.Context(), t.TempDir(), server)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range newOutcome(scenario{peers: names}, all).entries {
		t.Run(e.peer.Name, func(t *testing.T) {
			t.Parallel()
			test(t, e.peer)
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
