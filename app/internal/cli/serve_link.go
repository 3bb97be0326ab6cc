package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/lamplight-coop/lamplight/internal/timing"
	"github.com/lamplight-coop/lamplight/netserver"
	"github.com/lamplight-coop/lamplight/proto/invite"
)

// linkRest gathers a busy server's changes into one look at its link.
const linkRest = 250 * time.Millisecond

// linkPrinter prints the invite link, and again whenever it leads to other addresses.
type linkPrinter struct {
	out   io.Writer
	log   *slog.Logger
	addrs []netip.AddrPort
}

func (p *linkPrinter) print(link invite.Link) {
	p.addrs = link.Addrs
	if _, err := fmt.Fprintln(p.out, link); err != nil {
		p.log.Warn("the invite link could not be printed; `lamplight admin link` gives it", "cause", err)
	}
}

func (p *linkPrinter) follow(ctx context.Context, server *netserver.Server) {
	for timing.Sleep(ctx, linkRest) {
		changed := server.Changed() // before the link, so that no change falls between them
		if link := server.Link(); !slices.Equal(link.Addrs, p.addrs) {
			p.print(link)
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}
