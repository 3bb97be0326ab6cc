/* A lockstep game that uses every function of lamplight_game, and checks how it is
 * called. match_test.go has the same game in Go. */

enum { TALLY_SEATS = 4, TALLY_INPUT = 2, TALLY_SAVED = 8 + 8 * TALLY_SEATS };

typedef struct {
  uint64_t mix;     /* of the setup and of every input */
  uint64_t *totals; /* of each seat's first byte; on the heap, so that it needs copy and destroy */
  uint64_t present, guessed, local;
  uint8_t inputs[TALLY_SEATS * TALLY_INPUT];
  uint32_t hurried, smoothed_us;
} tally;

/* What a session's hooks have seen. */
typedef struct {
  uint32_t loads, loaded_at, next_tick;
  uint64_t now_us;
} watcher;

static int live_states;
static __thread int may_be_called; /* only on this thread, and only where the header says */
static void (*in_update)(void);
static const char *refusal; /* for the next load */

static void tally_initialize(void *state, const lamplight_setup *setup, void *user) {
  tally *t = state;
  CHECK(may_be_called && user && !t->totals && setup->size == sizeof *setup && setup->settings);
  CHECK(setup->seats == TALLY_SEATS && setup->input_size == TALLY_INPUT);
  t->mix = setup->seed + setup->tick_rate;
  for (uint32_t i = 0; i < setup->settings_size; i++) t->mix = t->mix * 31 + ((const uint8_t *)setup->settings)[i];
  t->totals = calloc(TALLY_SEATS, sizeof *t->totals);
  live_states++;
}

static void tally_set_input(void *state, const lamplight_inputs *inputs) {
  tally *t = state;
  CHECK(may_be_called && inputs->seats * inputs->input_size == sizeof t->inputs);
  memcpy(t->inputs, inputs->data, sizeof t->inputs);
  t->present = inputs->present, t->guessed = inputs->guessed;
}

static void add_inputs(tally *t) {
  for (int seat = 0; seat < TALLY_SEATS; seat++) t->totals[seat] += t->inputs[seat * TALLY_INPUT];
}

static void tally_update(void *state) {
  tally *t = state;
  CHECK(may_be_called);
  if (in_update) in_update();
  add_inputs(t);
  t->mix += t->present;
  for (size_t i = 0; i < sizeof t->inputs; i++) t->mix = t->mix * 31 + t->inputs[i];
}

static void tally_fast_forward(void *state) { add_inputs(state), ((tally *)state)->hurried++; }

static void tally_copy(void *to, const void *from, uint64_t local) {
  tally *t = to;
  memcpy(t->totals, ((const tally *)from)->totals, TALLY_SEATS * sizeof *t->totals);
  t->local = local, t->hurried = 0;
}

static void tally_destroy(void *state) {
  CHECK(may_be_called);
  free(((tally *)state)->totals);
  live_states--;
}

/* Every processor that the library is built for is little-endian. */
static uint32_t tally_save(const void *state, void *out, uint32_t capacity) {
  const tally *t = state;
  if (capacity < TALLY_SAVED) return TALLY_SAVED;
  memcpy(out, &t->mix, 8);
  memcpy((char *)out + 8, t->totals, TALLY_SAVED - 8);
  return TALLY_SAVED;
}

static const char *tally_load(void *state, const void *data, uint32_t size) {
  tally *t = state;
  const char *why = refusal;
  CHECK(may_be_called && size == TALLY_SAVED);
  refusal = NULL;
  memcpy(&t->mix, data, 8);
  memcpy(t->totals, (const char *)data + 8, TALLY_SAVED - 8);
  return why;
}

static void tally_smooth(void *smoothed, const void *predicted, uint32_t elapsed_us, void *user) {
  CHECK(user && smoothed != predicted);
  ((tally *)smoothed)->smoothed_us += elapsed_us;
}

static void tally_on_load(const void *master, uint32_t tick, void *user) {
  watcher *w = user;
  CHECK(may_be_called && ((const tally *)master)->totals);
  w->loads++, w->loaded_at = w->next_tick = tick;
}

static void tally_on_tick(const void *master, const lamplight_inputs *inputs, void *user) {
  CHECK(inputs->tick == ((watcher *)user)->next_tick++ && !inputs->guessed);
  CHECK(!memcmp(inputs->data, ((const tally *)master)->inputs, TALLY_SEATS * TALLY_INPUT));
}

static uint64_t tally_now_us(void *user) { return ((watcher *)user)->now_us; }

static lamplight_game tally_game(watcher *w) {
  return (lamplight_game){sizeof(lamplight_game), sizeof(tally), w, tally_initialize, tally_set_input, tally_update,
                          tally_fast_forward, tally_copy, tally_destroy, tally_save, tally_load,
                          tally_smooth, tally_on_load, tally_on_tick, tally_now_us};
}

static lamplight_result session_frame(lamplight_session session, const void *inputs, uint32_t size, lamplight_bool *taken) {
  may_be_called = 1;
  lamplight_result result = lamplight_session_frame(session, inputs, size, taken);
  may_be_called = 0;
  return result;
}

static void session_close(lamplight_session session) {
  may_be_called = 1;
  OK(lamplight_session_close(session));
  may_be_called = 0;
}

static const tally *state_of(lamplight_session session, int32_t which) {
  const void *state;
  lamplight_result result = lamplight_session_state(session, which, &state);
  GIVES(state ? LAMPLIGHT_OK : LAMPLIGHT_NONE, result);
  return state;
}

static lamplight_session_status status_of(lamplight_session session) {
  lamplight_session_status status = LAMPLIGHT_INIT(lamplight_session_status);
  OK(lamplight_session_get_status(session, &status));
  return status;
}
