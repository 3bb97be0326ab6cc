//go:build cgo

#include "library.h"

/* An exported Go function stays on its caller's thread. */
char *thread_error(void) {
  static __thread char text[LAMPLIGHT_TEXT_SIZE];
  return text;
}

int *thread_in_game(void) {
  static __thread int in_game;
  return &in_game;
}

#ifdef _WIN32
#include <windows.h>

/* Go's threads outlive FreeLibrary and would crash the game, so make it do nothing. */
__attribute__((constructor)) static void pin(void) {
  static HMODULE self;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&self, &self);
}
#endif
