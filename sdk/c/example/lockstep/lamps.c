/* Lamps is a race round a ring of 32 cells. Given a profile, it plays online. */
#include <stdlib.h>
#include <string.h>

#include "../terminal.h"
#include "lamplight.h"

#define SAVED 9 /* bytes: all but the keys, which each tick brings anew */

typedef struct { uint8_t lamp, x[4], score[4], key[4]; } lamps;

static void initialize(void *state, const lamplight_setup *setup, void *user) {
  (void)user;
  ((lamps *)state)->lamp = (uint8_t)(setup->seed | 16);
}

static void set_input(void *state, const lamplight_inputs *inputs) {
  for (uint32_t seat = 0; seat < inputs->seats && seat < 4; seat++) ((lamps *)state)->key[seat] = inputs->data[seat];
}

static void update(void *state) {
  lamps *g = (lamps *)state;
  for (int seat = 0; seat < 4; seat++) {
    if (g->key[seat] == 'a') g->x[seat]--;
    if (g->key[seat] == 'd') g->x[seat]++;
    if (g->key[seat] && g->x[seat] % 32 == g->lamp % 32) {
      g->lamp = (uint8_t)(g->lamp * 13 + 7);
      g->score[seat]++;
    }
  }
}

static uint32_t save(const void *state, void *out, uint32_t capacity) {
  if (capacity >= SAVED) memcpy(out, state, SAVED);
  return SAVED;
}

static const char *load(void *state, const void *data, uint32_t size) {
  if (size != SAVED) return "it does not have 9 bytes";
  memcpy(state, data, SAVED);
  return NULL;
}

static void draw(const lamps *g) {
  static lamps shown;
  char ring[] = "................................";
  if (memcmp(g, &shown, SAVED) == 0) return;
  shown = *g;
  ring[g->lamp % 32] = '*';
  for (int seat = 0; seat < 4; seat++) ring[g->x[seat] % 32] = (char)('1' + seat);
  say("%s [%d %d %d %d]", ring, g->score[0], g->score[1], g->score[2], g->score[3]);
}

static void fail(const char *why) { fprintf(stderr, "%s\n", why), exit(1); }
static void must(lamplight_result result) { if (result < 0) fail(lamplight_last_error()); }

int main(int argc, char **argv) {
  lamplight_game game = LAMPLIGHT_INIT(lamplight_game);
  lamplight_setup setup = LAMPLIGHT_INIT(lamplight_setup);
  lamplight_config config = LAMPLIGHT_INIT(lamplight_config);
  lamplight_event event = LAMPLIGHT_INIT(lamplight_event);
  lamplight_client client = 0;
  lamplight_session session;
  uint8_t input = 0;
  const void *state;

  argv = terminal_open(&argc, argv);
  game.state_size = sizeof(lamps);
  game.initialize = initialize, game.set_input = set_input, game.update = update;
  game.save = save, game.load = load;
  if (argc < 2) {
    setup.input_size = 1, setup.tick_rate = 10;
    must(lamplight_session_local(&game, &setup, 1, &session));
  } else {
    config.profile = argv[1];
    must(lamplight_dial(&config, &client));
    must(lamplight_session_online(client, &game, 1, &session));
  }
  for (;; sleep_ms(16)) {
    for (int typed; (typed = typed_byte()) != EOF;) {
      if (typed > ' ') input = (uint8_t)typed;
    }
    must(lamplight_session_frame(session, &input, 1, NULL));
    while (client && lamplight_poll(client, &event) == LAMPLIGHT_OK) {
      if (event.type == LAMPLIGHT_EVENT_REFUSED) fail(event.text);
    }
    if (lamplight_session_state(session, LAMPLIGHT_PREDICTED, &state) == LAMPLIGHT_OK) draw((const lamps *)state);
  }
}
