package peers

import (
	"context"
	"net"
	"net/netip"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// bareClient sends a frame as one datagram to c/bare.c, and never again.
type bareClient struct {
	player int
	link   bareLink
	frame  []byte
}

// bareLink is a socket that writes to one address.
type bareLink struct {
	*net.UDPConn
	to netip.AddrPort
}

func (l bareLink) Write(data []byte) (int, error) { return l.WriteToUDPAddrPort(data, l.to) }

func dialBare(ctx context.Context, player Player) (Client, error) {
	link := bareLink{player.Socket, player.Server}
	if err := player.greet(ctx, link); err != nil {
		return nil, err
	}
	go readRecords(link, player.receiveRecords)
	return &bareClient{player: player.Number, link: link}, nil
}

func (c *bareClient) Send(message workload.Message, data []byte) error {
	c.frame = appendRecord(c.frame, c.player, message, data)
	return nil
}

func (c *bareClient) Flush() (err error) {
	if len(c.frame) > 0 {
		_, err = c.link.Write(c.frame)
		c.frame = c.frame[:0]
	}
	return err
}

func (c *bareClient) Close() {}
