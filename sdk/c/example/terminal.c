#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L
#endif

#include "terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define HISTORY 1024

static char history[HISTORY][LINE_SIZE];
static unsigned said;

void say(const char *format, ...) {
  char *line = history[said++ % HISTORY], *c;
  va_list values;
  va_start(values, format);
  vsnprintf(line, LINE_SIZE, format, values);
  va_end(values);
  for (c = line; *c; c++) {
    if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?'; /* a packet may hold anything */
  }
  puts(line);
  fflush(stdout);
}

int has_said(const char *text) {
  int i;
  for (i = 0; i < HISTORY; i++) {
    if (strstr(history[i], text)) return 1;
  }
  return 0;
}

/* Puts name in place of the last part of path, which holds LINE_SIZE bytes. */
static const char *replace_file(char *path, const char *name) {
  size_t end = strlen(path);
  while (end > 0 && path[end - 1] != '/' && path[end - 1] != '\\') end--;
  snprintf(path + end, LINE_SIZE - end, "%s", name);
  return path;
}

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

static HANDLE typed, typing;

/* Only a pipe can be read without waiting, so a thread copies the input into one. */
static DWORD WINAPI copy_input(void *unused) {
  char bytes[256];
  DWORD count;
  (void)unused;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &count, NULL) && count > 0) {
    WriteFile(typing, bytes, count, &count, NULL);
  }
  WriteFile(typing, "\n", 1, &count, NULL);
  return 0;
}

char **terminal_open(int *argc, char **argv) {
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
  int i;
  if (!wide || !(argv = (char **)calloc((size_t)*argc + 1, sizeof *argv))) abort();
  for (i = 0; i < *argc; i++) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    if (!(argv[i] = (char *)malloc((size_t)size))) abort();
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
  }
  LocalFree(wide);
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
  if (CreatePipe(&typed, &typing, NULL, 0)) CloseHandle(CreateThread(NULL, 0, copy_input, NULL, 0, NULL));
  return argv;
}

int typed_byte(void) {
  unsigned char byte;
  DWORD count;
  if (!PeekNamedPipe(typed, NULL, 0, NULL, &count, NULL) || count == 0) return EOF;
  return ReadFile(typed, &byte, 1, &count, NULL) ? byte : EOF;
}

uint64_t now_ms(void) { return GetTickCount64(); }

void sleep_ms(unsigned ms) { Sleep(ms); }

FILE *open_file(const char *path) {
  wchar_t wide[LINE_SIZE];
  return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LINE_SIZE) ? _wfopen(wide, L"rb") : NULL;
}

const char *beside_program(const char *name) {
  static char path[LINE_SIZE];
  wchar_t wide[LINE_SIZE];
  if (!GetModuleFileNameW(NULL, wide, LINE_SIZE) || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, LINE_SIZE, NULL, NULL)) return name;
  return replace_file(path, name);
}

#else

#include <poll.h>
#include <time.h>
#include <unistd.h>

char **terminal_open(int *argc, char **argv) {
  (void)argc;
  return argv;
}

int typed_byte(void) {
  static int ended;
  struct pollfd input = {STDIN_FILENO, POLLIN, 0};
  unsigned char byte;
  if (ended || poll(&input, 1, 0) <= 0) return EOF;
  ended = read(STDIN_FILENO, &byte, 1) != 1;
  return ended ? '\n' : byte;
}

uint64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void sleep_ms(unsigned ms) { poll(NULL, 0, (int)ms); }

FILE *open_file(const char *path) { return fopen(path, "rb"); }

const char *beside_program(const char *name) {
  static char path[LINE_SIZE];
  ssize_t size = readlink("/proc/self/exe", path, sizeof path - 1);
  if (size <= 0) return name;
  path[size] = 0;
  return replace_file(path, name);
}

#endif
