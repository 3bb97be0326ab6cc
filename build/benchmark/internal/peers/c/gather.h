// A crowded relay begins at most one turn a millisecond, as Lamplight does: it then
// wakes less often, and more messages share a datagram.
#include <time.h>

enum { CROWD = 100, GATHER_NS = 1000000, SECOND_NS = 1000000000 };

static inline void gather(size_t players) {
  static struct timespec next;
  if (players < CROWD) return;
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &next, NULL);
  clock_gettime(CLOCK_MONOTONIC, &next);
  next.tv_nsec += GATHER_NS;
  next.tv_sec += next.tv_nsec / SECOND_NS;
  next.tv_nsec %= SECOND_NS;
}
