/* The host list and the team screen, as text. */
#ifndef SCREEN_H
#define SCREEN_H

#include <stdint.h>

/* Opens the host list, to which screen_frame adds each host that answers. */
void screen_hosts(const char *data_dir, const char *listen);
void screen_frame(void);
/* Joins the host with that number in the list, and closes the list. */
void screen_pick(uint32_t number);
void screen_close_hosts(void);

void screen_connected(void);
void screen_team(void);

#endif
