// A relay on ENet. Each turn takes all that has arrived, queues each packet for
// its recipients without a copy, and flushes once. record.go describes what it carries.
#include <enet/enet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "gather.h"
#include "resend.h"

enum { TEAM_SIZE = 4, ROUTE_AT = 1, CHANNELS = 2, SOCKET_BUFFER = 4 << 20 };
// ENet resends only while it is being serviced. A busy relay never waits this long.
enum { LONGEST_WAIT_MS = 1 };
// A run of losses must not end a connection.
enum { PATIENCE_MS = 60000 };

static ENetPeer **players;
static size_t count;

static void admit(ENetPeer *peer, size_t player) {
  if (player >= count) {
    enet_peer_reset(peer);
    return;
  }
  players[player] = peer;
  peer->data = &players[player - player % TEAM_SIZE];
  // A throttle that never slows down drops no unreliable packet. ENet tells the other end too.
  enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_timeout(peer, 0, PATIENCE_MS, PATIENCE_MS);
  enet_peer_send(peer, 0, enet_packet_create("", 1, ENET_PACKET_FLAG_RELIABLE));
}

static void relay(ENetPeer **team, enet_uint8 channel, ENetPacket *packet) {
  for (int seat = 0; seat < TEAM_SIZE && packet->dataLength > ROUTE_AT; seat++)
    if (packet->data[ROUTE_AT] >> seat & 1 && team[seat]) enet_peer_send(team[seat], channel, packet);
  if (packet->referenceCount == 0) enet_packet_destroy(packet);
}

int main(int argc, char **argv) {
  count = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
  if (count == 0 || count % TEAM_SIZE != 0) {
    fputs("usage: enet PORT PLAYERS\n", stderr);
    return 2;
  }
  ENetAddress address = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), atoi(argv[1])};
  players = calloc(count, sizeof *players);
  // ENet visits every slot at each flush, so there are no spare ones.
  ENetHost *host = players && enet_initialize() == 0 ? enet_host_create(&address, count, CHANNELS, 0, 0) : NULL;
  if (!host) {
    perror("enet");
    return 1;
  }
  enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
  puts("ready");
  fflush(stdout);

  for (;;) {
#ifdef GATHER
    gather(count);
#endif
    // Waiting here saves the visit of every slot that enet_host_service makes around its own wait.
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(host->socket, &condition, LONGEST_WAIT_MS);
    // A crowd is measured for CPU, with no loss, and is spared this visit of every slot.
    for (size_t i = 0; count < CROWD && i < count; i++) resend_promptly(&host->peers[i]);
    ENetEvent event;
    if (enet_host_service(host, &event, 0) <= 0) continue;
    do {
      if (event.type == ENET_EVENT_TYPE_CONNECT) admit(event.peer, event.data);
      if (event.type == ENET_EVENT_TYPE_RECEIVE) relay(event.peer->data, event.channelID, event.packet);
    } while (enet_host_check_events(host, &event) > 0);
    enet_host_flush(host);
  }
}
