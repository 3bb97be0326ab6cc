package compare

import (
	"fmt"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
)

const ms = time.Millisecond

// scenario is a setting in which some peers are measured.
type scenario struct {
	name, title string
	kind        *kind
	peers       []string
	// link is nil where the server's CPU is measured, with no proxy.
	link  *proxy.Impairment
	teams int
	// gap, unless 0, replaces the workload with one reliable message that often.
	gap time.Duration
	// share is how much of the machine a trial keeps to itself, out of whole.
	share int64
	// measured is, for a transfer, the time after which it is given up.
	warmUp, measured time.Duration
	targets          []target
}

// kind is what some scenarios measure.
type kind struct {
	// The leading figures are printed with their range, and Lamplight's ratio to them.
	leading, others []*figure
}

var (
	play      = &kind{[]*figure{p99, bytesEach}, []*figure{p50, delivered, newOwners, framesLate}}
	firstLoss = &kind{[]*figure{lostUp, lostDown}, []*figure{p50, bytesEach, framesLate}}
	transfer  = &kind{[]*figure{took}, []*figure{unfinished, megabytes, hitsP99, worstHit}}
	crowd     = &kind{[]*figure{cpuEach}, []*figure{serverBusy, gamesBusy, p99, delivered, framesLate}}
)

var (
	enet      = []string{peers.ENet}
	quic      = []string{peers.QUIC}
	resending = []string{peers.ENet, peers.KCP, peers.QUIC}
	rivals    = []string{peers.ENet, peers.KCP, peers.KCP11, peers.QUIC}
	everyone  = append([]string{peers.Lamplight}, rivals...)
)

func near(loss float64, burst time.Duration) proxy.Impairment {
	return proxy.Impairment{Delay: 20 * ms, Jitter: 5 * ms, Loss: loss, Burst: burst}
}

var scenarios = slices.Concat([]scenario{
	clean(),
	overLink("loss2", "2% loss", near(0.02, 0), lead(p99, 0.65), limit(p99, 54), ratio(bytesEach, 1.5, enet)),
	heavyLoss(),
	overLink("bursts", "2% loss in 50 ms bursts", near(0.02, 50*ms), lead(p99, 0.85)),
	overLink("wifi", "Wi-Fi with stalls", proxy.Impairment{Delay: 30 * ms, Jitter: 25 * ms, Loss: 0.01, Stall: 200 * ms, StallEvery: 3 * time.Second},
		lead(p99, 1), limit(newOwners, 0)),
	losingOne("first-loss", "During play", 0, 1),
	losingOne("first-loss-sparse", "4 messages a second", 250*ms, 0.7),
	losingOne("first-loss-rare", "1 message a second", time.Second, 0.7),
}, worldScenarios(), []scenario{{
	name: "cpu", title: "100 teams", kind: crowd, teams: 100, share: whole, warmUp: 2 * time.Second, measured: 4 * time.Second,
	peers: append([]string{peers.Lamplight, peers.PacedENet, peers.Bare}, resending...),
	targets: []target{
		ratio(cpuEach, 0.85, enet), ratio(cpuEach, 0.85, []string{peers.PacedENet}),
		ratio(cpuEach, 0.45, []string{peers.KCP}), ratio(cpuEach, 0.45, quic),
	},
}})

func overLink(name, title string, link proxy.Impairment, targets ...target) scenario {
	return scenario{
		name: name, title: title, kind: play, peers: everyone, link: &link, targets: targets,
		share: whole / 2, teams: 5, warmUp: 4 * time.Second, measured: 12 * time.Second,
	}
}

// clean is short, since it has no loss to learn and no tail to sample.
func clean() scenario {
	s := overLink("clean", "Clean link", near(0, 0), ratio(bytesEach, 1.1, enet))
	s.peers, s.warmUp, s.measured = append(slices.Clip(everyone), peers.Bare), time.Second, 6*time.Second
	return s
}

// heavyLoss is where a longer group of shards pays.
func heavyLoss() scenario {
	strongest := append(slices.Clip(rivals), peers.KCP22)
	s := overLink("loss10", "10% loss", near(0.10, 0), ratio(p99, 0.55, strongest), limit(p99, 61), ratio(bytesEach, 1.9, enet))
	s.peers = append(slices.Clip(everyone), peers.KCP22)
	return s
}

func losingOne(name, title string, gap time.Duration, atMost float64) scenario {
	s := scenario{
		name: name, title: title, kind: firstLoss, peers: everyone, link: &proxy.Impairment{Delay: firstLossDelay},
		share: whole, teams: 6, gap: gap, warmUp: 4 * time.Second, measured: 3*time.Second + 3*gap,
		targets: []target{lead(lostUp, atMost), lead(lostDown, atMost)},
	}
	if gap > 0 { // these mostly wait
		s.share, s.teams = whole/3, 8
	}
	return s
}

// worldScenarios are in rising order of how long they take.
func worldScenarios() []scenario {
	var all []scenario
	add := func(name, title string, link proxy.Impairment, targets ...target) {
		all = append(all, scenario{
			name: name, title: title, kind: transfer, peers: []string{peers.Lamplight, peers.QUIC},
			link: &link, measured: 90 * time.Second, targets: targets,
		})
	}
	for _, roundTrip := range []time.Duration{100 * ms, 300 * ms} {
		steady, title := fmt.Sprint("world", roundTrip.Milliseconds()), fmt.Sprint(roundTrip.Milliseconds(), " ms")
		targets := []target{
			{figure: took, atMost: 2, own: steady}, {figure: slowest, atMost: 2, own: steady},
			ratio(took, 1.25, quic), ratio(slowest, 1.25, quic),
		}
		add(steady, title+", steady", proxy.Impairment{Delay: roundTrip / 2})
		add(steady+"-jitter", title+", jitter", proxy.Impairment{Delay: roundTrip / 2, Jitter: 25 * ms}, targets...)
		add(steady+"-reorder", title+", reordered", proxy.Impairment{Delay: roundTrip / 2, Jitter: 25 * ms, Reorder: true}, targets...)
	}
	// A faster transfer must not slow the hits: their limit is what release 743f7b5 gave.
	hard := func(name, title string, link proxy.Impairment, hits float64) {
		link.Delay, link.Jitter = 50*ms, 25*ms
		add(name, "100 ms, jitter, "+title, link, ratio(took, 1, quic), ratio(slowest, 1, quic), limit(hitsP99, hits))
	}
	hard("world-loss2", "2% loss", proxy.Impairment{Loss: 0.02}, 236)
	hard("world-256k", "256 kbit/s", proxy.Impairment{Rate: 256_000, Queue: 300 * ms}, 197)
	hard("world-loss10", "10% loss", proxy.Impairment{Loss: 0.10}, 518)
	return all
}

// Names lists the scenarios.
func Names() []string {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}
