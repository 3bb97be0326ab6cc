package peers

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"log"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

const (
	quicProtocol = "relay"
	quicWindow   = 4 << 20
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams: true,
		// A team may wait minutes for its turn to fetch a world.
		MaxIdleTimeout: time.Hour,
		// Probes for a larger datagram would only add bytes.
		DisablePathMTUDiscovery: true,
		// A world never waits for flow control.
		InitialStreamReceiveWindow: quicWindow, InitialConnectionReceiveWindow: quicWindow,
	}
}

func serveQUIC(socket *net.UDPConn, players roster) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	template := &x509.Certificate{NotAfter: time.Now().Add(24 * time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return err
	}
	listener, err := quic.Listen(socket, &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}},
		NextProtos:   []string{quicProtocol},
	}, quicConfig())
	if err != nil {
		return err
	}
	for {
		conn, err := listener.Accept(context.Background())
		if err != nil {
			return err
		}
		go func() {
			if err := relayQUIC(conn, players); err != nil {
				log.Print(err)
			}
		}()
	}
}

func relayQUIC(conn *quic.Conn, players roster) error {
	stream, err := conn.AcceptStream(context.Background())
	if err != nil {
		return err
	}
	var writing sync.Mutex // TryWriteAll fails rather than wait for another writer
	team, err := players.admit(stream, &member{unreliable: conn.SendDatagram, reliable: func(records []byte) error {
		writing.Lock()
		defer writing.Unlock()
		return stream.TryWriteAll(records)
	}})
	if err != nil {
		return err
	}
	go sendWorld(conn)
	go readDatagrams(conn, team.fanOut(false))
	readRecords(stream, team.fanOut(true))
	return nil
}

func readDatagrams(conn *quic.Conn, handle func(records []byte)) {
	for {
		records, err := conn.ReceiveDatagram(context.Background())
		if err != nil {
			return
		}
		handle(records)
	}
}

// quicClient sends a frame as one write to its stream and one datagram. Neither
// call waits, so quic-go can put both in one packet.
type quicClient struct {
	player               int
	conn                 *quic.Conn
	stream               *quic.Stream
	reliable, unreliable []byte
}

func dialQUIC(ctx context.Context, player Player) (Client, error) {
	// The relay is this program's own, on loopback, with a certificate that it has just made.
	trust := &tls.Config{InsecureSkipVerify: true, NextProtos: []string{quicProtocol}}
	conn, err := quic.Dial(ctx, player.Socket, net.UDPAddrFromAddrPort(player.Server), trust, quicConfig())
	if err != nil {
		return nil, err
	}
	c := &quicClient{player: player.Number, conn: conn}
	if c.stream, err = conn.OpenStreamSync(ctx); err == nil {
		err = player.greet(ctx, c.stream)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	go readRecords(c.stream, player.receiveRecords)
	go readDatagrams(conn, player.receiveRecords)
	return c, nil
}

func (c *quicClient) Send(message workload.Message, data []byte) error {
	if message.Reliable {
		c.reliable = appendRecord(c.reliable, c.player, message, data)
	} else {
		c.unreliable = appendRecord(c.unreliable, c.player, message, data)
	}
	return nil
}

func (c *quicClient) Flush() (err error) {
	if len(c.reliable) > 0 {
		err = c.stream.TryWriteAll(c.reliable)
	}
	if len(c.unreliable) > 0 {
		err = errors.Join(err, c.conn.SendDatagram(c.unreliable))
	}
	c.reliable, c.unreliable = c.reliable[:0], c.unreliable[:0]
	return err
}

func (c *quicClient) Close() { _ = c.conn.CloseWithError(0, "") }
