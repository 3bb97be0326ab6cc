/* What the Go files need beyond lamplight.h. It is not shipped. */
#include <stdlib.h>
#include "lamplight.h"

/* cgo has no const. With these, its prototypes equal the header's. */
typedef const char const_char;
typedef const void const_void;
typedef const lamplight_key const_key;
typedef const lamplight_config const_config;
typedef const lamplight_progress const_progress;
typedef const lamplight_enemy_hp const_enemy_hp;

char *thread_error(void);
