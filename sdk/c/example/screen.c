#include "screen.h"

#include <string.h>

#include "mod.h"
#include "terminal.h"

#define MAX_HOSTS 128 /* as many as a search lists */

static lamplight_search search;
static lamplight_host shown[MAX_HOSTS];
static uint32_t shown_count;

void screen_hosts(const char *data_dir, const char *listen) {
  shown_count = 0;
  if (search || lamplight_search_open(data_dir, listen, &search) == LAMPLIGHT_OK) say("looking for hosts");
  else say("error: %s", lamplight_last_error());
}

void screen_close_hosts(void) {
  if (search) lamplight_search_close(search);
  search = 0;
  shown_count = 0;
}

/* A host keeps its number, so that the list cannot change under the player's hand. */
void screen_frame(void) {
  static lamplight_host found[MAX_HOSTS];
  uint32_t count, i, n;
  found[0].size = sizeof found[0];
  if (!search || lamplight_search_hosts(search, found, MAX_HOSTS, &count) != LAMPLIGHT_OK) return;
  for (i = 0; i < count; i++) {
    for (n = 0; n < shown_count && memcmp(&shown[n].key, &found[i].key, sizeof(lamplight_key)) != 0;) n++;
    if (n == MAX_HOSTS || (n < shown_count && strcmp(shown[n].address, found[i].address) == 0)) continue;
    if (n == shown_count) shown_count++;
    shown[n] = found[i];
    say("host %u: %s at %s, %u online", (unsigned)n + 1, found[i].name, found[i].address, (unsigned)found[i].players);
  }
}

void screen_pick(uint32_t number) {
  if (number < 1 || number > shown_count) say("error: there is no such host; type hosts");
  else if (mod_join(shown[number - 1].address, &shown[number - 1].key)) screen_close_hosts();
}

void screen_connected(void) {
  lamplight_status status = LAMPLIGHT_INIT(lamplight_status);
  if (check(lamplight_get_status(client, &status))) say("connected to %s as %s", status.host_name, status.name);
}

static const char *standing(const lamplight_member *member, int hunting) {
  if (!member->online) return "offline";
  if (member->mismatch[0]) return member->mismatch;
  if (hunting) return member->game_connected ? "playing" : "not in the game";
  return member->ready ? "ready" : "not ready";
}

void screen_team(void) {
  lamplight_team team = LAMPLIGHT_INIT(lamplight_team);
  lamplight_member member = LAMPLIGHT_INIT(lamplight_member);
  int32_t seat;
  if (lamplight_get_team(client, &team) != LAMPLIGHT_OK) {
    say("no team");
    return;
  }
  say("team %s", team.name);
  for (seat = 0; seat < (int32_t)team.team_size; seat++) {
    if (lamplight_get_member(client, seat, &member) != LAMPLIGHT_OK) continue;
    say("  seat %d: %s, %s%s%s", (int)seat, member.name, standing(&member, team.hunting),
        seat == team.leader ? " (leader)" : "", seat == team.self ? " (you)" : "");
  }
}
