#include "game.h"

#include <string.h>

#include "terminal.h"

game_hooks game;

void game_enter(uint32_t map) {
  game.entered(0); /* the loading screen */
  if (map != 0) game.entered(map);
}

void game_send(int peer, int channel, const char *text) {
  if (game.send(peer, channel, text, (uint32_t)strlen(text))) say("sent on channel %d: %s", channel, text);
}

void game_set_flag(uint32_t id, int on) { game.flag_set(id, on); }

void game_apply_flag(uint32_t id, int on) { say("flag %lu %s", (unsigned long)id, on ? "on" : "off"); }

void game_frame(void) {
  static game_packet packet;
  while (game.receive(&packet)) {
    say("packet from %s on channel %d: %.*s", game.peer_name(packet.peer), packet.channel, (int)packet.size, packet.data);
  }
}
