package peers

import (
	"context"
	"log"
	"net"

	"github.com/xtaci/kcp-go/v5"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

func tuneKCP(session *kcp.UDPSession, players int) {
	// No-delay mode, the shortest interval, a resend once one later segment is
	// acknowledged, and no congestion window.
	session.SetNoDelay(1, 10, 1, 1)
	session.SetWindowSize(1024, 1024)
	session.SetWriteDelay(false)
	// An ack for each segment finds a loss sooner, and costs a crowd CPU.
	session.SetACKNoDelay(players < crowd)
}

func serveKCP(socket *net.UDPConn, players roster) error {
	listener, err := kcp.ServeConn(nil, 0, 0, socket)
	if err != nil {
		return err
	}
	for {
		session, err := listener.AcceptKCP()
		if err != nil {
			return err
		}
		tuneKCP(session, len(players))
		go func() {
			team, err := players.admit(session, &member{reliable: func(records []byte) error {
				_, err := session.Write(records)
				return err
			}})
			if err != nil {
				log.Print(err)
				return
			}
			readRecords(session, team.fanOut(true))
		}()
	}
}

// kcpClient sends a frame as one segment, its unreliable messages too: kcp-go
// has no other way for them short of turning on forward error correction.
type kcpClient struct {
	player  int
	session *kcp.UDPSession
	frame   []byte
}

func dialKCP(ctx context.Context, player Player) (Client, error) {
	session, err := kcp.NewConn3(uint32(player.Number)+1, net.UDPAddrFromAddrPort(player.Server), nil, 0, 0, player.Socket)
	if err != nil {
		return nil, err
	}
	tuneKCP(session, player.Of)
	if err := player.greet(ctx, session); err != nil {
		_ = session.Close()
		return nil, err
	}
	go readRecords(session, player.receiveRecords)
	return &kcpClient{player: player.Number, session: session}, nil
}

func (c *kcpClient) Send(message workload.Message, data []byte) error {
	c.frame = appendRecord(c.frame, c.player, message, data)
	return nil
}

func (c *kcpClient) Flush() (err error) {
	if len(c.frame) > 0 {
		_, err = c.session.Write(c.frame)
		c.frame = c.frame[:0]
	}
	return err
}

func (c *kcpClient) Close() { _ = c.session.Close() }
