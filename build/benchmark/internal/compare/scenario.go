package compare

import (
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
	"github.com/lamplight-coop/lamplight/build/benchmark/internal/proxy"
)

// scenario is a setting in which every peer is measured.
type scenario struct {
	name, title string
	// link is nil where the server's CPU is measured, with no proxy.
	link             *proxy.Impairment
	teams            int
	warmUp, measured time.Duration
	targets          []target
}

// target holds a figure of Lamplight's to a multiple of the lowest among some peers.
type target struct {
	figure figure
	atMost float64
	peers  []string
}

var (
	rivals = []string{peers.ENet, peers.KCP, peers.QUIC}
	enet   = []string{peers.ENet}
)

var scenarios = []scenario{
	overLink("clean", "Clean link", 0, 0, target{bytesEach, 1.1, enet}),
	overLink("loss2", "2% loss", 0.02, 0, target{p99, 0.65, rivals}, target{bytesEach, 2, enet}),
	overLink("loss10", "10% loss", 0.10, 0, target{p99, 0.55, rivals}, target{bytesEach, 2.5, enet}),
	overLink("bursts", "2% loss in 50 ms bursts", 0.02, 50*time.Millisecond, target{p99, 1, rivals}),
	{
		name: "cpu", title: "100 teams", teams: 100, warmUp: 2 * time.Second, measured: 4 * time.Second,
		targets: []target{
			{cpuEach, 0.85, enet}, {cpuEach, 0.85, []string{peers.PacedENet}},
			{cpuEach, 0.45, []string{peers.KCP}}, {cpuEach, 0.45, []string{peers.QUIC}},
		},
	},
}

func overLink(name, title string, loss float64, burst time.Duration, targets ...target) scenario {
	return scenario{
		name: name, title: title, targets: targets,
		link:  &proxy.Impairment{Delay: 20 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: loss, Burst: burst},
		teams: 5, warmUp: 4 * time.Second, measured: 12 * time.Second,
	}
}

// Names lists the scenarios.
func Names() []string {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}
