package peers

/*
#cgo LDFLAGS: -lenet
#include <enet/enet.h>
#include <string.h>

#include "c/resend.h"

// dial makes a host on a socket that Go has opened, and can therefore wait for.
static ENetPeer *dial(int socket, enet_uint32 ip, enet_uint16 port, enet_uint32 player) {
	ENetHost *host = enet_host_create(NULL, 1, 2, 0, 0);
	if (!host) return NULL;
	enet_socket_destroy(host->socket);
	host->socket = socket;
	ENetPeer *peer = enet_host_connect(host, &(ENetAddress){ENET_HOST_TO_NET_32(ip), port}, 2, player);
	if (peer) enet_peer_timeout(peer, 0, 60000, 60000);
	return peer;
}

static void hang_up(ENetPeer *peer) {
	peer->host->socket = ENET_SOCKET_NULL;
	enet_host_destroy(peer->host);
}

// Unreliable packets have their own channel, where no lost reliable one holds them up.
static int queue(ENetPeer *peer, void *data, size_t size, _Bool reliable) {
	ENetPacket *packet = enet_packet_create(data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
	if (enet_peer_send(peer, !reliable, packet) == 0) return 0;
	enet_packet_destroy(packet);
	return -1;
}

// service sends and receives what it can, and writes what arrived as records.
// It returns their size; with less than 256 bytes of room left, there may be more.
static size_t service(ENetPeer *peer, unsigned char *records, size_t room) {
	size_t size = 0;
	ENetEvent event;
	resend_promptly(peer);
	for (int more = enet_host_service(peer->host, &event, 0); more > 0; more = enet_host_check_events(peer->host, &event)) {
		// ENet reports a connection before it acknowledges it, and the relay takes its first round trip from that ack.
		if (event.type == ENET_EVENT_TYPE_CONNECT) enet_host_flush(peer->host);
		if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
		unsigned char length = event.packet->dataLength;
		records[size] = length;
		memcpy(records + size + 1, event.packet->data, length);
		size += 1 + length;
		enet_packet_destroy(event.packet);
		if (room - size < 256) break;
	}
	return size;
}

// due returns the milliseconds until ENet has something to resend, or may want to ping.
static int due(ENetPeer *peer) {
	if (enet_list_empty(&peer->sentReliableCommands)) return ENET_PEER_PING_INTERVAL;
	resend_promptly(peer);
	int left = peer->nextTimeout - enet_time_get();
	return left > 1 ? left : 1;
}
*/
import "C"

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"github.com/lamplight-coop/lamplight/build/benchmark/internal/workload"
)

var initializeENet = sync.OnceValue(func() bool { return C.enet_initialize() == 0 })

// enetClient is serviced when a datagram arrives, when a resend is due, and after a frame.
type enetClient struct {
	player  Player
	greeted chan struct{}
	record  []byte
	queued  bool

	mu      sync.Mutex
	peer    *C.ENetPeer // nil once closed
	arrived [4096]byte
}

func dialENet(ctx context.Context, player Player) (Client, error) {
	raw, err := player.Socket.SyscallConn()
	if err != nil {
		return nil, err
	}
	c := &enetClient{player: player, greeted: make(chan struct{}, 1)}
	ip := binary.BigEndian.Uint32(player.Server.Addr().AsSlice())
	err = raw.Control(func(fd uintptr) {
		if initializeENet() {
			c.peer = C.dial(C.int(fd), C.enet_uint32(ip), C.enet_uint16(player.Server.Port()), C.enet_uint32(player.Number))
		}
	})
	if c.peer == nil {
		return nil, errors.Join(errors.New("ENet cannot make a host"), err)
	}
	go c.run(raw)
	select {
	case <-c.greeted:
		return c, nil
	case <-ctx.Done():
		c.Close()
		return nil, ctx.Err()
	}
}

func (c *enetClient) run(socket syscall.RawConn) {
	for c.service() {
		// Read calls this at once, and then whenever the socket can be read.
		if err := socket.Read(func(uintptr) bool { return !c.service() }); !errors.Is(err, os.ErrDeadlineExceeded) {
			return
		}
	}
}

// service reports whether the client is still open.
func (c *enetClient) service() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.peer == nil {
		return false
	}
	for more := true; more; {
		size := int(C.service(c.peer, (*C.uchar)(&c.arrived[0]), C.size_t(len(c.arrived))))
		more = len(c.arrived)-size < 256
		for record := range wholeRecords(c.arrived[:size]) {
			if len(record) >= recordHeader {
				c.player.Receive(record[recordHeader:])
			} else if len(c.greeted) == 0 {
				c.greeted <- struct{}{}
			}
		}
	}
	return c.player.Socket.SetReadDeadline(time.Now().Add(time.Duration(C.due(c.peer))*time.Millisecond)) == nil
}

func (c *enetClient) Send(message workload.Message, data []byte) error {
	// The lock is held until Flush, so that an arrival cannot send half a frame.
	if !c.queued {
		c.mu.Lock()
		c.queued = true
	}
	c.record = appendRecord(c.record[:0], c.player.Number, message, data)
	if C.queue(c.peer, unsafe.Pointer(&c.record[1]), C.size_t(len(c.record)-1), C._Bool(message.Reliable)) != 0 {
		c.queued = false
		c.mu.Unlock()
		return errors.New("ENet has lost its connection")
	}
	return nil
}

func (c *enetClient) Flush() error {
	if c.queued {
		c.queued = false
		c.mu.Unlock()
		c.service()
	}
	return nil
}

func (c *enetClient) Close() {
	if !c.queued {
		c.mu.Lock()
	}
	defer c.mu.Unlock()
	C.hang_up(c.peer)
	c.peer = nil
}
