package doctor

import (
	"context"
	"time"

	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/coop"
)

// askToJoin joins as the player's launcher would, and leaves at once. It returns
// the refusal, or else a note on how it went. It holds the data folder meanwhile,
// which proves that there is no launcher of this player's to displace.
func askToJoin(ctx context.Context, config Config, key link.Key, wait time.Duration) (refused *coop.Refused, note string) {
	if config.Home == nil {
		return nil, "not checked: there is no data folder"
	}
	unlock, err := config.Home.Lock()
	if err != nil {
		return nil, "not checked while Lamplight is open on this PC"
	}
	defer unlock()
	client, err := coop.Dial(coop.Config{
		Host: config.Host, HostKey: key, Home: config.Home, Launcher: true, Build: config.Build, Listen: config.Listen,
	})
	if err != nil {
		return nil, "not checked: " + err.Error()
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for {
		for event := range client.Events() {
			switch event := event.(type) {
			case *coop.Refused:
				return event, ""
			case *coop.Connected:
				return nil, "yes"
			}
		}
		if client.Status().KnockCode != "" {
			return &coop.Refused{Cause: coop.CauseNotLetIn, Reason: "The host does not know you yet."}, ""
		}
		client.Flush()
		select {
		case <-client.Wake():
		case <-ctx.Done():
			return nil, "not checked: the host was slow to say"
		}
	}
}
