package compare

import (
	"math"
	"testing"
	"time"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/peers"
)

func transferred(name string, ours, quic float64) outcome {
	return outcome{scenario{name: name, measured: 90 * time.Second}, []*entry{
		{peers.Peer{Name: peers.Lamplight}, []result{{seconds: ours}}},
		{peers.Peer{Name: peers.QUIC}, []result{{seconds: quic}}},
	}}
}

func TestVerdicts(t *testing.T) {
	never, steady := math.Inf(1), []outcome{transferred("steady", 2, 1)}
	for _, c := range []struct {
		target     target
		ours, quic float64
		want       string
	}{
		{ratio(took, 1.25, quic), 5, 4, "1.250 of QUIC's, target at most 1.25: met"},
		{ratio(took, 1.25, quic), 6, 4, "1.500 of QUIC's, target at most 1.25: MISSED"},
		{ratio(took, 1, quic), 45, never, "under 0.500 of QUIC's, target at most 1: met"},
		{ratio(took, 1, quic), never, never, "over 90, target at most 1: MISSED"},
		{limit(took, 4), 5, 9, "5.0, target at most 4: MISSED"},
		{target{figure: took, atMost: 2, own: "steady"}, 3, 9, "1.500 of steady's, target at most 2: met"},
		{target{figure: took, atMost: 2, own: "absent"}, 3, 9, "not judged, since what it is compared with was left out"},
		{lead(took, 1), 3, 9, "not judged, since what it is compared with was left out"},
	} {
		if got := c.target.verdict(transferred("rough", c.ours, c.quic), steady); got != "median s: "+c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
