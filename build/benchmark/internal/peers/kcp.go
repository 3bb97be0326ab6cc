package peers

import (
	"context"
	"errors"
	"log"
	"net"

	"github.com/xtaci/kcp-go/v5"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// kcpShards is the shape of KCP's Reed-Solomon error correction, or zero for none.
type kcpShards struct{ data, parity int }

var (
	plainKCP = kcpShards{}
	// kcp-go sends parity only when a group's last datagram is sent. A game sends a datagram a frame
	// at most, so the usual 10 + 3 would mend a loss later than a resend does.
	kcp11 = kcpShards{data: 1, parity: 1}
	// For the same bytes this mends more of a heavy loss, though up to a frame later.
	kcp22 = kcpShards{data: 2, parity: 2}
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

func (k kcpShards) serve(socket *net.UDPConn, players roster) error {
	listener, err := kcp.ServeConn(nil, k.data, k.parity, socket)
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
			team, err := players.admit(session, &member{unreliable: session.SendOOB, reliable: func(records []byte) error {
				_, err := session.Write(records)
				return err
			}})
			if err == nil && k != plainKCP {
				err = session.SetOOBHandler(team.fanOut(false))
			}
			if err != nil {
				log.Print(err)
				return
			}
			readRecords(session, team.fanOut(true))
		}()
	}
}

// kcpClient sends a frame as one segment, and its unreliable messages out of band.
// kcp-go has that only with error correction, so without it they go in the segment.
type kcpClient struct {
	player               int
	session              *kcp.UDPSession
	corrected            bool
	reliable, unreliable []byte
}

func (k kcpShards) dial(ctx context.Context, player Player) (Client, error) {
	session, err := kcp.NewConn3(uint32(player.Number)+1, net.UDPAddrFromAddrPort(player.Server), nil, k.data, k.parity, player.Socket)
	if err != nil {
		return nil, err
	}
	tuneKCP(session, player.Of)
	if k != plainKCP {
		err = session.SetOOBHandler(player.receiveRecords)
	}
	if err == nil {
		err = player.greet(ctx, session)
	}
	if err != nil {
		_ = session.Close()
		return nil, err
	}
	go readRecords(session, player.receiveRecords)
	return &kcpClient{player: player.Number, session: session, corrected: k != plainKCP}, nil
}

func (c *kcpClient) Send(message workload.Message, data []byte) error {
	if message.Reliable || !c.corrected {
		c.reliable = appendRecord(c.reliable, c.player, message, data)
	} else {
		c.unreliable = appendRecord(c.unreliable, c.player, message, data)
	}
	return nil
}

func (c *kcpClient) Flush() (err error) {
	if len(c.reliable) > 0 {
		_, err = c.session.Write(c.reliable)
	}
	if len(c.unreliable) > 0 {
		err = errors.Join(err, c.session.SendOOB(c.unreliable))
	}
	c.reliable, c.unreliable = c.reliable[:0], c.unreliable[:0]
	return err
}

func (c *kcpClient) Close() { _ = c.session.Close() }
