//go:build cgo

#include "library.h"

/* Go may not pass a struct that points to its memory, so such pointers come beside it. */

void game_initialize(const_game *game, void *state, lamplight_setup setup, const uint8_t *settings) {
  setup.settings = settings ? (const void *)settings : "";
  game->initialize(state, &setup, game->user);
}

void game_set_input(const_game *game, void *state, lamplight_inputs inputs, const uint8_t *data) {
  inputs.data = data;
  game->set_input(state, &inputs);
}

void game_update(const_game *game, void *state) { game->update(state); }

void game_fast_forward(const_game *game, void *state) { (game->fast_forward ? game->fast_forward : game->update)(state); }

void game_copy(const_game *game, void *to, const void *from, uint64_t local) {
  if (game->copy) game->copy(to, from, local);
  else memcpy(to, from, game->state_size);
}

void game_free(const_game *game, void *state) {
  if (game->destroy) game->destroy(state);
  free(state);
}

uint32_t game_save(const_game *game, const void *state, uint8_t *out, uint32_t capacity) { return game->save(state, out, capacity); }

const char *game_load(const_game *game, void *state, const uint8_t *data, uint32_t size) {
  return game->load(state, data ? (const void *)data : "", size);
}

void game_smooth(const_game *game, void *smoothed, const void *predicted, uint32_t elapsed_us) {
  game->smooth(smoothed, predicted, elapsed_us, game->user);
}

void game_on_load(const_game *game, const void *master, uint32_t tick) { game->on_load(master, tick, game->user); }

void game_on_tick(const_game *game, const void *master, lamplight_inputs inputs, const uint8_t *data) {
  inputs.data = data;
  game->on_tick(master, &inputs, game->user);
}

uint64_t game_now_us(const_game *game) { return game->now_us(game->user); }
