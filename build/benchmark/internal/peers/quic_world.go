package peers

import (
	"context"
	"encoding/binary"
	"io"
	"time"

	"github.com/quic-go/quic-go"
)

// leastUrgent lets the stream of messages go ahead of a world.
const leastUrgent = 7

// sendWorld answers a connection's second stream, which names a size, with that many bytes.
// The client notices a failure, and causes one by leaving early.
func sendWorld(conn *quic.Conn) {
	stream, err := conn.AcceptStream(conn.Context())
	if err != nil {
		return
	}
	defer stream.Close()
	var size uint32
	if binary.Read(stream, binary.BigEndian, &size) == nil {
		stream.SetPriority(leastUrgent, false)
		_, _ = stream.Write(make([]byte, min(size, quicWindow)))
	}
}

func offerQUIC(ctx context.Context, owner, _ Player, size int) (Client, Fetch, error) {
	client, err := dialQUIC(ctx, owner)
	return client, func(ctx context.Context, joiner Player) (Client, Download, error) {
		client, err := dialQUIC(ctx, joiner)
		if err != nil {
			return nil, Download{}, err
		}
		download, err := client.(*quicClient).download(size)
		return client, download, err
	}, err
}

func (c *quicClient) download(size int) (Download, error) {
	done := make(chan Arrival, 1)
	download := Download{Asked: time.Now(), Done: done, Playing: func() bool { return true }}
	stream, err := c.conn.OpenStream()
	if err != nil {
		return download, err
	}
	go func() {
		_, err := io.CopyN(io.Discard, stream, int64(size))
		done <- Arrival{time.Now(), err}
	}()
	return download, binary.Write(stream, binary.BigEndian, uint32(size))
}
