/* The player's commands, which stand in for a game's controls and menus. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "lamplight.h"

/* Reads a file's commands before those typed. "%s", in the path and in the file,
 * stands for name. Returns 0 if it cannot be opened. */
int commands_script(const char *path, const char *name);
/* Does the commands that are due. Returns 0 after quit. */
int commands_frame(const lamplight_config *config);

#endif
