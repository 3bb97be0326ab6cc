package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lamplight-coop/lamplight/app/internal/e2e/rig"
)

func TestBlockedUDPFallsBackToWebSocketAndReturns(t *testing.T) {
	t.Parallel()
	host, guest, _ := overBridge(t)
	link := host.Start(rig.Binary(), "serve").Line(0)
	// Only the way in is blocked, so in mid-play the guest still hears the host.
	unblock := host.Block("udp dport 31620")
	console := guest.Start("env", "HTTP_PROXY=http://127.0.0.1:9", // which must be ignored
		rig.Binary(), "console", "--name", "Ada", "--game", "bloodborne", link)
	await := func(text string, times int) {
		t.Helper()
		rig.Eventually(t, fmt.Sprintf("%s, %d times", text, times), func() bool {
			return strings.Count(strings.Join(console.Lines(), "\n"), text) == times
		})
	}
	console.Send("create", "ready", "start", "flag 7 on")
	await(`{"event":"carrier","over_tcp":true}`, 1)
	await(`"ok":true`, 4)

	unblock()
	await(`{"event":"carrier","over_tcp":false}`, 1)
	host.Block("udp dport 31620")
	console.Send("flag 8 on", "world")
	await(`{"event":"carrier","over_tcp":true}`, 2)
	await(`"flags":[7,8]`, 1)
	await(`"event":"connected"`, 1) // one link all along
}
