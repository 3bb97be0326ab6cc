/* The mod: all that stands between the game and Lamplight. */
#ifndef MOD_H
#define MOD_H

#include "lamplight.h"

/* 0 while offline, which every call answers with an error. */
extern lamplight_client client;

/* Hooks the game. The strings in config must outlive the mod. */
void mod_install(const lamplight_config *config);
/* Joins a host, or the last one for NULL. key is optional. Returns 1 if it has begun to. */
int mod_join(const char *host, const lamplight_key *key);
/* Call these round each frame. The first returns 0 when the game should close. */
int mod_before_frame(void);
void mod_after_frame(void);
void mod_leave(void);

/* Prints a call's error, and returns 1 if there was none. */
int check(lamplight_result result);

#endif
