// The floor: a forwarder with no acks, resends or encryption. Each turn is one
// recvmmsg and one sendmmsg. record.go describes what it carries.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "gather.h"

enum { TEAM_SIZE = 4, ROUTE_AT = 2, GREETING = 2, BATCH = 64, DATAGRAM = 1400, SOCKET_BUFFER = 4 << 20 };

struct player {
  struct sockaddr_in address;
  struct iovec pending;
  unsigned char bytes[DATAGRAM];
};

static int sock;
static struct player *players;
// Each player has a loopback address of their own, whose last two bytes tell them apart.
static int player_at[1 << 16];
static struct mmsghdr outgoing[BATCH * TEAM_SIZE];
static int outgoing_count;

static void flush(void) {
  for (int done = 0; done < outgoing_count;) {
    int sent = sendmmsg(sock, outgoing + done, outgoing_count - done, 0);
    done += sent > 0 ? sent : 1;
  }
  while (outgoing_count > 0) outgoing[--outgoing_count].msg_hdr.msg_iov->iov_len = 0;
}

static void queue(struct player *to, const unsigned char *bytes, size_t size) {
  if (to->address.sin_port == 0) return;
  if (to->pending.iov_len + size > DATAGRAM) flush();
  if (to->pending.iov_len == 0) {
    to->pending.iov_base = to->bytes;
    outgoing[outgoing_count++].msg_hdr = (struct msghdr){
        .msg_name = &to->address, .msg_namelen = sizeof to->address, .msg_iov = &to->pending, .msg_iovlen = 1};
  }
  memcpy(to->bytes + to->pending.iov_len, bytes, size);
  to->pending.iov_len += size;
}

static void take(const struct sockaddr_in *from, const unsigned char *bytes, size_t size, int count) {
  int *player = &player_at[ntohl(from->sin_addr.s_addr) & 0xffff];
  if (size == GREETING) {
    int number = bytes[0] << 8 | bytes[1];
    if (number >= count) return;
    *player = number;
    players[number].address = *from;
    queue(&players[number], bytes, size);
    return;
  }
  struct player *team = &players[*player - *player % TEAM_SIZE];
  for (size_t at = 0; at < size && bytes[at] >= ROUTE_AT && at + bytes[at] < size; at += 1 + bytes[at])
    for (int seat = 0; seat < TEAM_SIZE; seat++)
      if (bytes[at + ROUTE_AT] >> seat & 1) queue(&team[seat], bytes + at, 1 + bytes[at]);
}

int main(int argc, char **argv) {
  int count = argc == 3 ? atoi(argv[2]) : 0;
  if (count <= 0 || count % TEAM_SIZE != 0) {
    fputs("usage: bare PORT PLAYERS\n", stderr);
    return 2;
  }
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(atoi(argv[1])), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  players = calloc(count, sizeof *players);
  sock = socket(AF_INET, SOCK_DGRAM, 0);
  if (!players || bind(sock, (struct sockaddr *)&address, sizeof address) != 0) {
    perror("bare");
    return 1;
  }
  setsockopt(sock, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER}, sizeof(int));
  puts("ready");
  fflush(stdout);

  static unsigned char bytes[BATCH][DATAGRAM];
  static struct sockaddr_in from[BATCH];
  static struct iovec vectors[BATCH];
  static struct mmsghdr incoming[BATCH];
  for (int i = 0; i < BATCH; i++) {
    vectors[i] = (struct iovec){bytes[i], DATAGRAM};
    incoming[i].msg_hdr =
        (struct msghdr){.msg_name = &from[i], .msg_namelen = sizeof from[i], .msg_iov = &vectors[i], .msg_iovlen = 1};
  }
  for (;;) {
    int received = recvmmsg(sock, incoming, BATCH, MSG_WAITFORONE, NULL);
    for (int i = 0; i < received; i++) take(&from[i], bytes[i], incoming[i].msg_len, count);
    flush();
    if (received < BATCH) gather(count);
  }
}
