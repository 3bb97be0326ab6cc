package discovery

import (
	"context"
	"time"

	"github.com/lamplight-coop/lamplight/proto/netif/tailscale"
)

// tailnetEvery is slow because asking may start a program. A change of network asks sooner.
const tailnetEvery = 5 * time.Second

// followTailnet reports Tailscale's status until ctx ends. With no Tailscale it is empty.
func followTailnet(ctx context.Context, changed <-chan struct{}, statuses chan<- tailscale.Status) {
	for ctx.Err() == nil {
		status, _ := tailscale.Read(ctx)
		deliver(ctx, statuses, status)
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(tailnetEvery):
		}
	}
}
