/* Lines in and out, and all that differs between systems. Text is UTF-8. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <stdint.h>
#include <stdio.h>

#define LINE_SIZE 4096

/* Call it first. It returns the arguments in UTF-8. */
char **terminal_open(int *argc, char **argv);

/* Prints one line, cut to LINE_SIZE, with no control characters. */
#ifdef __GNUC__
__attribute__((format(printf, 1, 2)))
#endif
void say(const char *format, ...);
/* Whether one of the last 1,024 lines has that text. */
int has_said(const char *text);

/* The next byte of standard input, or EOF if there is none just now. */
int typed_byte(void);

uint64_t now_ms(void);
void sleep_ms(unsigned ms);
FILE *open_file(const char *path);
/* The path of a file in this program's folder; valid until the next call. */
const char *beside_program(const char *name);

#endif
