/* A pretend game. It knows nothing of Lamplight: it has the functions that a mod
 * would find in a real one, and pointers where a mod would patch in a jump. */
#ifndef GAME_H
#define GAME_H

#include <stdint.h>

#define GAME_EVERYONE (-1)
#define GAME_MAX_PACKET 32768

typedef struct game_packet {
  int peer, channel;
  uint32_t size;
  char data[GAME_MAX_PACKET];
} game_packet;

typedef struct game_hooks {
  /* The game's own network layer. Each returns 1 if it moved a packet. */
  int (*send)(int peer, int channel, const void *data, uint32_t size);
  int (*receive)(game_packet *packet);
  /* What the game does to itself, and how it labels a peer. */
  void (*entered)(uint32_t map);
  void (*flag_set)(uint32_t id, int on);
  const char *(*peer_name)(int peer);
} game_hooks;

extern game_hooks game;

/* What the player does. */
void game_enter(uint32_t map);
void game_send(int peer, int channel, const char *text);
void game_set_flag(uint32_t id, int on);

/* Changes a flag without passing through the hook. */
void game_apply_flag(uint32_t id, int on);
void game_frame(void);

#endif
