#include "commands.h"

#include <string.h>

#include "game.h"
#include "mod.h"
#include "screen.h"
#include "terminal.h"

#define COMMANDS_PER_FRAME 64

static const char help[] =
    "commands: hosts, join N|HOST, create, invite NAME, accept, ready, start, team, place MAP, "
    "send CHANNEL TEXT, sendto SEAT CHANNEL TEXT, flag ID on|off, wait TEXT, sleep MS, quit";

static FILE *script;
static char player[LAMPLIGHT_NAME_SIZE];
static char awaited[LINE_SIZE];
static uint64_t asleep_until;

/* Copies text to out, which holds LINE_SIZE bytes, with the player's name for each "%s". */
static void fill_in(char *out, const char *text) {
  size_t size = 0;
  while (*text && size < LINE_SIZE - 1) {
    const char *name = player;
    if (strncmp(text, "%s", 2) != 0) out[size++] = *text++;
    else for (text += 2; *name && size < LINE_SIZE - 1;) out[size++] = *name++;
  }
  out[size] = 0;
}

int commands_script(const char *path, const char *name) {
  char filled[LINE_SIZE];
  snprintf(player, sizeof player, "%s", name);
  fill_in(filled, path);
  script = open_file(filled);
  if (!script) perror(filled);
  return script != NULL;
}

/* The next whole line, of the script and then of standard input; or NULL. */
static char *next_line(void) {
  static char line[LINE_SIZE], filled[LINE_SIZE];
  static size_t size;
  const int scripted = script != NULL;
  int c;
  while ((c = scripted ? fgetc(script) : typed_byte()) != EOF && c != '\n') {
    if (c != '\r' && size < LINE_SIZE) line[size++] = (char)c;
  }
  if (c == EOF) {
    if (!scripted) return NULL;
    fclose(script);
    script = NULL;
  }
  if (size == LINE_SIZE) {
    say("error: a command is at most %d bytes", LINE_SIZE - 1);
    size = 0;
  }
  line[size] = 0;
  size = 0;
  if (!scripted) return line;
  fill_in(filled, line);
  return filled;
}

/* Each of these takes a word off the front of *text if it fits, and returns whether it did. */
static int word(const char **text, const char *wanted) {
  const size_t size = strlen(wanted);
  if (strncmp(*text, wanted, size) != 0 || ((*text)[size] && (*text)[size] != ' ')) return 0;
  *text += size + strspn(*text + size, " ");
  return 1;
}

static int number(const char **text, uint32_t most, uint32_t *out) {
  const char *c = *text;
  uint64_t value = 0;
  while (*c >= '0' && *c <= '9' && value <= most) value = value * 10 + (uint64_t)(*c++ - '0');
  if (c == *text || value > most || (*c && *c != ' ')) return 0;
  *out = (uint32_t)value;
  *text = c + strspn(c, " ");
  return 1;
}

/* Returns 0 for a line that is no command. */
static int run(const char *rest, const lamplight_config *config) {
  uint32_t n, seat;
  if (word(&rest, "hosts")) screen_hosts(config->data_dir, config->listen);
  else if (word(&rest, "create")) check(lamplight_create_team(client, rest, NULL, NULL));
  else if (word(&rest, "invite")) check(lamplight_invite_by_name(client, rest, NULL));
  else if (word(&rest, "accept")) check(lamplight_answer_invitation(client, 0, 1, NULL));
  else if (word(&rest, "ready")) check(lamplight_set_ready(client, 1, NULL, NULL));
  else if (word(&rest, "start")) check(lamplight_start(client, NULL));
  else if (word(&rest, "team")) screen_team();
  else if (word(&rest, "wait")) snprintf(awaited, sizeof awaited, "%s", rest);
  else if (word(&rest, "join")) {
    if (number(&rest, UINT32_MAX, &n)) screen_pick(n);
    else if (mod_join(rest, NULL)) screen_close_hosts();
  } else if (word(&rest, "place")) {
    if (!number(&rest, UINT32_MAX, &n)) return 0;
    game_enter(n);
  } else if (word(&rest, "send")) {
    if (!number(&rest, INT32_MAX, &n)) return 0;
    game_send(GAME_EVERYONE, (int)n, rest);
  } else if (word(&rest, "sendto")) {
    if (!number(&rest, INT32_MAX, &seat) || !number(&rest, INT32_MAX, &n)) return 0;
    game_send((int)seat, (int)n, rest);
  } else if (word(&rest, "flag")) {
    if (!number(&rest, UINT32_MAX, &n) || (strcmp(rest, "on") != 0 && strcmp(rest, "off") != 0)) return 0;
    game_set_flag(n, strcmp(rest, "on") == 0);
  } else if (word(&rest, "sleep")) {
    if (!number(&rest, UINT32_MAX, &n)) return 0;
    asleep_until = now_ms() + n;
  } else return 0;
  return 1;
}

int commands_frame(const lamplight_config *config) {
  int i;
  for (i = 0; i < COMMANDS_PER_FRAME; i++) {
    const char *line;
    if (now_ms() < asleep_until || (awaited[0] && !has_said(awaited))) break;
    awaited[0] = 0;
    if (!(line = next_line())) break;
    line += strspn(line, " \t");
    if (word(&line, "quit")) return 0;
    if (line[0] && line[0] != '#' && !run(line, config)) say("error: %s", help);
  }
  return 1;
}
