/* A pretend game with a co-op mod. Read mod.c first: it is the part to copy. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "game.h"
#include "mod.h"
#include "screen.h"
#include "terminal.h"

#define FRAME_MS 16

static const char usage[] =
    "usage: lamplight_example [--data DIR] [--name NAME] [--listen ADDRESS:PORT] [--profile FILE] [--script FILE] [HOST]\n";

static int parse(int argc, char **argv, lamplight_config *config, const char **script) {
  int i;
  for (i = 1; i < argc; i++) {
    const char **value = NULL;
    if (strcmp(argv[i], "--data") == 0) value = &config->data_dir;
    if (strcmp(argv[i], "--name") == 0) value = &config->name;
    if (strcmp(argv[i], "--listen") == 0) value = &config->listen;
    if (strcmp(argv[i], "--profile") == 0) value = &config->profile;
    if (strcmp(argv[i], "--script") == 0) value = script;
    if (value && i + 1 < argc) *value = argv[++i];
    else if (argv[i][0] != '-' && !config->host) config->host = argv[i];
    else return 0;
  }
  return 1;
}

static const char *player_name(const lamplight_config *config) {
  static lamplight_status status;
  const char *name = config->name ? config->name : getenv("LAMPLIGHT_NAME");
  status.size = sizeof status;
  if (lamplight_get_status(client, &status) == LAMPLIGHT_OK) return status.name;
  return name ? name : "";
}

int main(int argc, char **argv) {
  lamplight_config config = LAMPLIGHT_INIT(lamplight_config);
  const char *script = NULL;
  argv = terminal_open(&argc, argv);
  config.profile = beside_program("example.toml");
  if (!parse(argc, argv, &config, &script)) {
    fputs(usage, stderr);
    return 2;
  }

  mod_install(&config);
  /* With no host ever joined, the player picks one from the list. */
  if (!mod_join(config.host, NULL) && config.host) return 1;
  if (script && !commands_script(script, player_name(&config))) {
    mod_leave();
    return 1;
  }

  while (mod_before_frame()) {
    game_frame();
    screen_frame();
    if (!commands_frame(&config)) break;
    mod_after_frame();
    sleep_ms(FRAME_MS);
  }
  screen_close_hosts();
  mod_leave();
  return 0;
}
