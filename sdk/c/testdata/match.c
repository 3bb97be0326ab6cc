/* Plays lockstep with a game in Go, a player named Go: match LINK PROFILE, in an empty folder. */
#include "players.h"

#include "tally.h"

static player *const ada = &players[0], *const bo = &players[1], *const cy = &players[2];
static struct { lamplight_session session; uint32_t seats; watcher seen; } games[3];
static lamplight_player by_name[4] = {{.size = sizeof by_name[0]}}; /* Ada, Bo, Cy, Go */
static const char *invite_link, *profile;

#define GO_SEAT 1
#define GAME(p) (games[(p) - players])
#define STATUS(p) status_of(GAME(p).session)
#define MASTER(p) state_of(GAME(p).session, LAMPLIGHT_MASTER)

/* It comes before the polls, so events pass through the session. */
static void play(void) {
  static uint8_t frames;
  uint8_t inputs[] = {1, frames++ / 8, 2, 0};
  for (int i = 0; i < 3; i++) {
    if (games[i].session) OK(session_frame(games[i].session, inputs, games[i].seats * TALLY_INPUT, NULL));
  }
}

static void join(player *p, const char *name, uint32_t seats) {
  lamplight_config config = LAMPLIGHT_INIT(lamplight_config);
  lamplight_game game = tally_game(&GAME(p).seen);
  lamplight_session second;
  config.host = invite_link, config.profile_text = profile, config.listen = "127.0.0.1:0";
  config.name = config.data_dir = name;
  OK(lamplight_dial(&config, &p->client));
  OK(lamplight_session_online(p->client, &game, GAME(p).seats = seats, &GAME(p).session));
  GIVES(LAMPLIGHT_ERR_NOT_NOW, lamplight_session_online(p->client, &game, seats, &second));
  AWAIT(p, CONNECTED);
  CHECK(STATUS(p).phase == LAMPLIGHT_PHASE_IDLE && !MASTER(p));
}

static void leave(player *p) {
  OK(lamplight_close(p->client));
  GIVES(LAMPLIGHT_ERR_CLOSED, session_frame(GAME(p).session, NULL, 0, NULL));
  session_close(GAME(p).session);
  p->client = GAME(p).session = 0;
}

static void accept(player *p) {
  AWAIT(p, INVITED);
  DONE(p, lamplight_answer_invitation(p->client, 0, 1, &request));
}

/* The test compares this with the Go game's checksum at the same tick. */
static void print_checksum(player *p) {
  uint8_t saved[TALLY_SAVED];
  uint64_t sum;
  UNTIL(MASTER(p));
  OK(lamplight_checksum(saved, tally_save(MASTER(p), saved, sizeof saved), &sum));
  printf("tick %u has %llu\n", (unsigned)STATUS(p).tick, (unsigned long long)sum);
}

static void start_alone(void) {
  lamplight_profile rules = LAMPLIGHT_INIT(lamplight_profile);
  uint32_t count;
  join(ada, "Ada", 2);
  join(bo, "Bo", 1);
  join(cy, "Cy", LAMPLIGHT_WATCH);
  UNTIL(lamplight_get_players(ada->client, by_name, 4, &count) == LAMPLIGHT_OK && count == 4);
  OK(lamplight_get_profile(ada->client, &rules));
  CHECK(rules.lockstep && rules.tick_rate == 60 && rules.input_size == TALLY_INPUT && !rules.waits);
  DONE(ada, lamplight_create_team(ada->client, NULL, NULL, &request));
  DONE(ada, lamplight_set_ready(ada->client, 1, NULL, &request));
  DONE(ada, lamplight_start_with(ada->client, "hard", 4, &request));
  /* Until a match is 10 s old, a newcomer is given its ticks and no state. */
  UNTIL(STATUS(ada).tick > 11 * rules.tick_rate);
  CHECK(STATUS(ada).local_count == 2 && MASTER(ada)->totals[STATUS(ada).local[1]] == 2 * MASTER(ada)->totals[0]);
}

static void go_joins_from_c(void) {
  DONE(ada, lamplight_invite(ada->client, &by_name[3].key, &request));
  UNTIL(MASTER(ada) && MASTER(ada)->totals[GO_SEAT] > 0);
  UNTIL(state_of(GAME(ada).session, LAMPLIGHT_PREDICTED)->guessed == LAMPLIGHT_SEAT(GO_SEAT));
  print_checksum(ada);

  /* Go sends both back in one frame, and each must keep its own bytes. */
  OK(lamplight_send(ada->client, 0, "one", 3));
  OK(lamplight_send(ada->client, 0, "two", 3));
  CHECK(!strcmp(AWAIT(ada, PACKET)->data, "one") && !strcmp(AWAIT(ada, PACKET)->data, "two"));
}

static void c_joins_from_go(void) {
  DONE(ada, lamplight_invite(ada->client, &by_name[1].key, &request));
  DONE(ada, lamplight_invite(ada->client, &by_name[2].key, &request));
  leave(ada);
  refusal = "not today";
  accept(bo);
  UNTIL(strstr(STATUS(bo).problem, "not today"));
  UNTIL(STATUS(bo).local_count == 1 && MASTER(bo) && MASTER(bo)->present & LAMPLIGHT_SEAT(STATUS(bo).local[0]));
  CHECK(STATUS(bo).repairs == 1 && GAME(bo).seen.loaded_at >= 10 && !*STATUS(bo).problem && live_states == 3);
  print_checksum(bo);
}

static void watch(void) {
  accept(cy);
  UNTIL(STATUS(cy).phase == LAMPLIGHT_PHASE_PLAYING);
  CHECK(STATUS(cy).local_count == 0 && STATUS(cy).holders[GO_SEAT] != LAMPLIGHT_NO_SEAT);
  print_checksum(cy);
}

static void slow_link(void) {
  lamplight_status link = LAMPLIGHT_INIT(lamplight_status);
  GIVES(LAMPLIGHT_ERR_INVALID, lamplight_impair(bo->client, 0, 1000001));
  OK(lamplight_impair(bo->client, 100, 20000));
  OK(lamplight_session_set_delay(GAME(bo).session, 2));
  UNTIL(lamplight_get_status(bo->client, &link) == LAMPLIGHT_OK && link.ping_us > 50000 && STATUS(bo).delay == 2);
  CHECK(!link.over_tcp && !STATUS(bo).desyncs && !STATUS(cy).desyncs);
  OK(lamplight_impair(bo->client, 0, 0));
}

static void repair(void) {
  lamplight_team team = LAMPLIGHT_INIT(lamplight_team);
  OK(lamplight_get_team(bo->client, &team));
  UNTIL(MASTER(bo));
  MASTER(bo)->totals[0]++;
  UNTIL(STATUS(bo).repairs == 2 && STATUS(bo).desyncs);
  CHECK(STATUS(bo).desync_members == LAMPLIGHT_SEAT(team.self) && STATUS(bo).desync_tick && live_states == 6);
  print_checksum(bo);
}

int main(int count, char **arguments) {
  CHECK(count == 3);
  invite_link = arguments[1], profile = arguments[2], each_frame = play;
  RUN(start_alone), RUN(go_joins_from_c), RUN(c_joins_from_go), RUN(watch), RUN(slow_link), RUN(repair);
  leave(bo), leave(cy);
  CHECK(!live_states);
  puts("passed");
  return 0;
}
