/* Lockstep with no host, on a clock of the test's own. */
#include "tally.h"

static lamplight_session session;
static watcher seen_locally;
static const lamplight_setup tally_setup = {sizeof tally_setup, TALLY_SEATS, TALLY_INPUT, 10, 5, 1, 0, "\2"};

static void refused_games(void) {
  lamplight_game game;
  lamplight_setup setup;
#define REFUSES(result, change) game = tally_game(&seen_locally), setup = tally_setup, change, \
    GIVES(result, lamplight_session_local(&game, &setup, 2, &session)), CHECK(session == 0)
  REFUSES(LAMPLIGHT_ERR_SIZE, game.size = 0);
  REFUSES(LAMPLIGHT_ERR_NULL, game.update = NULL);
  REFUSES(LAMPLIGHT_ERR_NULL, game.load = NULL);
  REFUSES(LAMPLIGHT_ERR_NULL, game.copy = NULL);
  REFUSES(LAMPLIGHT_ERR_INVALID, game.state_size = 0);
  REFUSES(LAMPLIGHT_ERR_TOO_LARGE, game.state_size = UINT32_MAX);
  REFUSES(LAMPLIGHT_ERR_SIZE, setup.size = 0);
  REFUSES(LAMPLIGHT_ERR_INVALID, setup.seats = 1);
  REFUSES(LAMPLIGHT_ERR_INVALID, setup.input_size = 17);
  REFUSES(LAMPLIGHT_ERR_INVALID, setup.tick_rate = UINT32_MAX);
  REFUSES(LAMPLIGHT_ERR_NULL, setup.settings = NULL);
  REFUSES(LAMPLIGHT_ERR_TOO_LARGE, setup.settings_size = 4097);
  GIVES(LAMPLIGHT_ERR_INVALID, lamplight_session_local(&game, NULL, UINT32_MAX, &session));
  GIVES(LAMPLIGHT_ERR_NULL, lamplight_session_local(NULL, NULL, 1, &session));
  GIVES(LAMPLIGHT_ERR_NULL, lamplight_session_local(&game, NULL, 1, NULL));
  GIVES(LAMPLIGHT_ERR_INVALID, lamplight_session_online(players[0].client, &game, 1, &session));
  CHECK(strstr(lamplight_last_error(), "lockstep"));
}

static void reenter(void) {
#define REENTERED(call) GIVES(LAMPLIGHT_ERR_REENTERED, call);
  EVERY_CALL(REENTERED, session)
  GIVES(LAMPLIGHT_ERR_REENTERED, lamplight_close(players[0].client));
  in_update = NULL;
}

static void local_session(void) {
  struct { lamplight_game known; uint64_t later; } game = {tally_game(&seen_locally), 0};
  lamplight_bool taken;
  const void *state;
  game.known.size = sizeof game;
  OK(lamplight_session_local(&game.known, &tally_setup, 2, &session));
  memset(&game, 0, sizeof game); /* it was copied */
  CHECK(!live_states && !state_of(session, LAMPLIGHT_MASTER) && status_of(session).phase == LAMPLIGHT_PHASE_IDLE);

  OK(session_frame(session, "\1\0\3\0", 4, &taken));
  const tally *master = state_of(session, LAMPLIGHT_MASTER), *predicted = state_of(session, LAMPLIGHT_PREDICTED);
  CHECK(!taken && live_states == 3 && seen_locally.loads == 1 && master->mix == (5 + 10) * 31 + 2);
  CHECK(master->totals[1] == 0 && predicted->totals[1] == 3 && predicted->hurried == 1 && predicted->local == 3);

  seen_locally.now_us += 250000;
  in_update = reenter;
  OK(session_frame(session, NULL, 0, &taken));
  lamplight_session_status status = status_of(session);
  CHECK(taken && !in_update && master->totals[0] == 2 && master->totals[1] == 6 && seen_locally.next_tick == 2);
  CHECK(status.phase == LAMPLIGHT_PHASE_PLAYING && status.tick == 2 && status.ahead == 1 && status.alpha == 0.5f);
  CHECK(status.local_count == 2 && status.local[1] == 1 && status.local[2] == LAMPLIGHT_NO_SEAT);
  CHECK(state_of(session, LAMPLIGHT_SMOOTHED)->smoothed_us == 250000);

  seen_locally.now_us += 100000;
  GIVES(LAMPLIGHT_ERR_INVALID, session_frame(session, "\7\7\7", 3, &taken));
  CHECK(!taken && master->totals[0] == 3);
  GIVES(LAMPLIGHT_ERR_NULL, session_frame(session, NULL, 4, NULL));
  GIVES(LAMPLIGHT_ERR_INVALID, lamplight_session_state(session, 3, &state));
  GIVES(LAMPLIGHT_ERR_NULL, lamplight_session_state(session, LAMPLIGHT_MASTER, NULL));
  GIVES(LAMPLIGHT_ERR_HANDLE, lamplight_flush(session));
  session_close(session);
  CHECK(!live_states);
}
