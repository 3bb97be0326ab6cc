package peers

import (
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strconv"
	"sync/atomic"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

// relayWord is the first argument that makes this program a relay.
const relayWord = "as-relay"

// ServeIfAsked never returns if this process was started as one of the relays in Go.
func ServeIfAsked() {
	if len(os.Args) == 5 && os.Args[1] == relayWord {
		log.Fatal(serveRelay(os.Args[2], os.Args[3], os.Args[4]))
	}
}

func serveRelay(name, port, players string) error {
	serve := map[string]func(*net.UDPConn, roster) error{KCP: plainKCP.serve, KCP11: kcp11.serve, KCP22: kcp22.serve, QUIC: serveQUIC}[name]
	count, err := strconv.ParseUint(players, 10, 16)
	if serve == nil || err != nil || count%workload.TeamSize != 0 {
		return fmt.Errorf("there is no relay %q for %q players", name, players)
	}
	listener, err := net.ListenPacket("udp4", "127.0.0.1:"+port)
	if err != nil {
		return err
	}
	socket := listener.(*net.UDPConn)
	if err := socket.SetReadBuffer(socketBuffer); err != nil {
		return err
	}
	fmt.Println("ready")
	return serve(socket, make(roster, count))
}

// member is a relay's ways to reach one player.
type member struct {
	reliable, unreliable func(records []byte) error
}

// roster holds a relay's members by player number.
type roster []atomic.Pointer[member]

// admit answers a greeting, and returns the player's team.
func (r roster) admit(stream io.ReadWriter, m *member) (roster, error) {
	var greeting [2]byte
	if _, err := io.ReadFull(stream, greeting[:]); err != nil {
		return nil, err
	}
	player := int(binary.BigEndian.Uint16(greeting[:]))
	if player >= len(r) {
		return nil, fmt.Errorf("there is no player %d", player)
	}
	r[player].Store(m)
	_, err := stream.Write(greeting[:])
	return r[player-player%workload.TeamSize:][:workload.TeamSize], err
}

// fanOut returns a function, for one goroutine, that gives each member of a team their records in one write.
func (r roster) fanOut(reliable bool) func(records []byte) {
	var theirs []byte
	return func(records []byte) {
		for seat := range r {
			theirs = theirs[:0]
			for record := range wholeRecords(records) {
				if len(record) > routeAt && record[routeAt]>>seat&1 != 0 {
					theirs = append(theirs, record...)
				}
			}
			m := r[seat].Load()
			if m == nil || len(theirs) == 0 {
				continue
			}
			send := m.unreliable
			if reliable {
				send = m.reliable
			}
			if err := send(theirs); err != nil {
				log.Print(err)
			}
		}
	}
}
